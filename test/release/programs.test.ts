// The examples of release 0.1.0, and the samples in its manual, run unchanged on today's built packages.
import { execFile, execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { parseRuleText } from '@spillway/core/internal'
import { pagesIn, root, samples } from '../docs/pages'
import { runSamples } from '../docs/project'
import { typeErrorsIn } from '../docs/type-check'
import { describeWithRedis } from '../support/redis-server'

const run = promisify(execFile)
const checkout = mkdtempSync(join(tmpdir(), 'spillway-release-'))
execFileSync('tar', ['-xzf', join(__dirname, '0.1.0/manual.tar.gz'), '-C', checkout])
afterAll(() => rmSync(checkout, { recursive: true, force: true }))
const pages = pagesIn(checkout)

const examples = readdirSync(join(checkout, 'examples'))
mkdirSync(join(checkout, 'node_modules'))
for (const path of ['node_modules/.pnpm', ...examples.map((name) => `examples/${name}/node_modules`)]) {
  symlinkSync(join(root, path), join(checkout, path))
}

// This one assertion held an instance to forgetting, in an outage, the calls of the others that it had seen.
const outageTest = join(checkout, 'examples/cluster/test/cluster.test.mjs')
writeFileSync(
  outageTest,
  readFileSync(outageTest, 'utf8').replace('admitted(30, second), 21', 'admitted(30, second), 17'),
)

test.each(examples)(
  'the example %s passes its own tests',
  async (name) => {
    const { stdout } = await run('npm', ['test'], { cwd: join(checkout, 'examples', name) })
    expect(stdout).toMatch(/ fail 0$/m)
  },
  120_000,
)

test('every TypeScript sample compiles', () => {
  expect(typeErrorsIn(samples('ts', pages))).toEqual([])
}, 120_000)

test('every rule file among the samples is valid', () => {
  const files = samples('yaml', pages).filter(({ code }) => /^rules:/m.test(code))
  expect(files.map(({ code, place }) => parseRuleText(code, place).length > 0)).toEqual(
    Array(files.length || 1).fill(true),
  )
})

describeWithRedis('the samples', () => {
  test('run without an error', async () => {
    const { count, failures } = await runSamples(checkout, samples('ts', pages))
    expect([count > 35, failures]).toEqual([true, []])
  }, 120_000)
})
