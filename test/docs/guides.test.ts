import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { combined } from '../../packages/cli/test/support'
import { describeWith } from '../support/programs'
import { describeWithRedis, RedisServer } from '../support/redis-server'
import { followGuide } from './follow-guide.cjs'
import { pages, root, samples } from './pages'
import { linkImports } from './project'

const CURL = { binary: 'curl', args: ['--version'], advice: 'Install curl 7.84 or later.' }
const guides = pages.filter((page) => samples('console', [page]).length > 0)
const needsRedis = ({ text }) => text.includes('REDIS_URL')

/** 50 clients that send a request every five seconds, and one that sends ten a second. */
const ACCESS_LOG = Array.from({ length: 600 }, (_, i) =>
  [`192.0.2.${i % 50}`, '198.51.100.7'].map((ip) => `${combined({ at: i / 10, ip })}\n`).join(''),
).join('')

async function follow(guide, env?) {
  const folder = mkdtempSync(join(tmpdir(), 'spillway-guide-'))
  try {
    linkImports(
      folder,
      samples('ts', [guide]).map(({ code }) => code),
    )
    mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true })
    symlinkSync(join(root, 'packages/cli/bin/spillway.mjs'), join(folder, 'node_modules/.bin/spillway'))
    writeFileSync(join(folder, 'access.log'), ACCESS_LOG)
    const steps = await followGuide(guide.text, folder, { ...env, npm_config_offline: 'true' })
    expect(steps.length).toBeGreaterThan(0)
    expect(steps.filter(({ printed, expected }) => !expected.test(printed))).toEqual([])
  } finally {
    rmSync(folder, { recursive: true })
  }
}

describeWith(CURL, 'a reader who follows a guide', () => {
  it.each(guides.filter((guide) => !needsRedis(guide)))('sees what $path shows', (guide) => follow(guide))

  describeWithRedis('with Redis', () => {
    it.each(guides.filter(needsRedis))('sees what $path shows', async (guide) => {
      const redis = await RedisServer.start()
      await follow(guide, { REDIS_URL: redis.url }).finally(() => redis.kill())
    })
  })
})
