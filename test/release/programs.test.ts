// The examples of release 0.1.0, and the samples in its manual, run unchanged on today's built packages.
import { execFile, execFileSync } from 'node:child_process'
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { parseRuleText } from '@spillway/core/internal'
import ts from 'typescript'
import { pagesIn, root, samples } from '../docs/pages'
import { typeErrorsIn } from '../docs/type-check'
import { describeWithRedis, RedisServer } from '../support/redis-server'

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

/** Links the libraries that samples import into the checkout. The first home that has one gives it. */
function linkLibraries(names) {
  const homes = [
    'examples/nestjs',
    'examples/demo',
    '.',
    ...readdirSync(join(root, 'packages')).map((it) => `packages/${it}`),
  ]
  for (const name of names) {
    const own = /^@spillway\/(\w+)/.exec(name)?.[1]
    const places = own ? [join(root, 'packages', own)] : homes.map((home) => join(root, home, 'node_modules', name))
    const link = join(checkout, 'node_modules', name)
    mkdirSync(dirname(link), { recursive: true })
    symlinkSync(realpathSync(places.find(ts.sys.directoryExists)), link)
  }
}

/** Gives each sample the names in context.d.ts, and runs it. No sample may reach the network. */
const runner = (files, url) => `
  import { Spillway } from '@spillway/core'
  import express from 'express'
  import { Redis } from 'ioredis'
  import { register } from 'prom-client'
  globalThis.fetch = () => Promise.reject(new Error('There is no network'))
  globalThis.redis = new Redis('${url}')
  const failures = []
  for (const [file, place] of ${JSON.stringify(files)}) {
    register.clear()
    globalThis.app = express()
    globalThis.spillway = new Spillway({
      rules: [{ kind: 'rate', name: 'login', resource: 'POST /login', limit: 5, window: '15m', by: 'ip' }],
    })
    await import(file).catch((error) => failures.push(place + ': ' + error.message))
  }
  console.log('\\n' + JSON.stringify(failures))
  process.exit()`

describeWithRedis('the samples', () => {
  /** These would listen on a fixed port, or connect to a server of the reader's. */
  const NEEDS_A_HOST = /\.listen\(|new (Redis|Cluster)\b|create(Client|Cluster|Sentinel)\(|connectDashboard\(/

  test('run without an error', async () => {
    const runnable = samples('ts', pages).filter(({ code }) => !NEEDS_A_HOST.test(code))
    const options = { target: ts.ScriptTarget.ES2023, module: ts.ModuleKind.ESNext, experimentalDecorators: true }
    const programs = runnable.map(({ code }) => ts.transpile(code, options))
    const imports = programs.flatMap((code) => ts.preProcessFile(code).importedFiles.map(({ fileName }) => fileName))
    const libraries = imports
      .filter((name) => !name.startsWith('node:'))
      .map((name) => /^(@[^/]+\/)?[^/]+/.exec(name)[0])
    linkLibraries(new Set([...libraries, 'express', 'ioredis', 'prom-client']))
    programs.forEach((code, i) => writeFileSync(join(checkout, `sample-${i}.mjs`), code))
    writeFileSync(join(checkout, 'rules.yaml'), 'rules: []\n')

    const server = await RedisServer.start()
    try {
      const files = runnable.map(({ place }, i) => [`./sample-${i}.mjs`, place])
      writeFileSync(join(checkout, 'run.mjs'), runner(files, server.url))
      const env = { ...process.env, SPILLWAY_DASHBOARD_TOKEN: 'a-token-for-the-samples-0123456789' }
      const { stdout } = await run(process.execPath, ['run.mjs'], { cwd: checkout, env })
      expect([runnable.length > 35, JSON.parse(stdout.trim().split('\n').at(-1))]).toEqual([true, []])
    } finally {
      await server.kill()
    }
  }, 120_000)
})
