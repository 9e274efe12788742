import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseRuleText } from '@spillway/core/internal'
import { describeWithRedis } from '../support/redis-server'
import { samples } from './pages'
import { runSamples } from './project'
import { typeErrorsIn } from './type-check'

it('every TypeScript sample compiles against the built packages', () => {
  expect(samples('ts').length).toBeGreaterThan(40)
  expect(typeErrorsIn(samples('ts'))).toEqual([])
}, 120_000)

describeWithRedis('the samples that need no server of their own', () => {
  it('run without an error, and their assertions hold', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'spillway-samples-'))
    const { count, failures } = await runSamples(folder, samples('ts')).finally(() =>
      rmSync(folder, { recursive: true }),
    )
    expect([count > 25, failures]).toEqual([true, []])
  }, 120_000)
})

it.each(samples('yaml').filter(({ code }) => /^rules:/m.test(code)))(
  'the rules at $place are valid',
  ({ code, place }) => {
    expect(parseRuleText(code, place).length).toBeGreaterThan(0)
  },
)
