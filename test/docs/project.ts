import { execFile } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { promisify } from 'node:util'
import ts from 'typescript'
import { RedisServer } from '../support/redis-server'
import { root } from './pages'

const HOMES = [
  'examples/nestjs',
  'examples/demo',
  '.',
  ...readdirSync(join(root, 'packages')).map((it) => `packages/${it}`),
]

/** Links the libraries that some programs import into a folder. The first home that has one gives it. */
export function linkImports(folder, programs) {
  const names = programs
    .flatMap((code) => ts.preProcessFile(code).importedFiles.map(({ fileName }) => fileName))
    .filter((name) => !name.startsWith('node:'))
    .map((name) => /^(@[^/]+\/)?[^/]+/.exec(name)[0])
  for (const name of new Set(names)) {
    const own = /^@spillway\/(\w+)/.exec(name)?.[1]
    const places = own ? [join(root, 'packages', own)] : HOMES.map((home) => join(root, home, 'node_modules', name))
    const link = join(folder, 'node_modules', name)
    mkdirSync(dirname(link), { recursive: true })
    symlinkSync(realpathSync(places.find(existsSync)), link)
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

/** These would listen on a fixed port, or connect to a server of the reader's. */
const NEEDS_A_HOST = /\.listen\(|new (Redis|Cluster)\b|create(Client|Cluster|Sentinel)\(|connectDashboard\(/

/** Runs TypeScript samples on the built packages, in a folder. Gives how many ran, and what they threw. */
export async function runSamples(folder, samples) {
  const runnable = samples.filter(({ code }) => !NEEDS_A_HOST.test(code))
  const options = { target: ts.ScriptTarget.ES2023, module: ts.ModuleKind.ESNext, experimentalDecorators: true }
  const programs = runnable.map(({ code }) => ts.transpile(code, options))
  programs.forEach((code, i) => writeFileSync(join(folder, `sample-${i}.mjs`), code))
  writeFileSync(join(folder, 'rules.yaml'), 'rules: []\n')

  const server = await RedisServer.start()
  try {
    const files = runnable.map(({ place }, i) => [`./sample-${i}.mjs`, place])
    const main = runner(files, server.url)
    writeFileSync(join(folder, 'run.mjs'), main)
    linkImports(folder, [main, ...programs])
    const env = { ...process.env, SPILLWAY_DASHBOARD_TOKEN: 'a-token-for-the-samples-0123456789' }
    const { stdout } = await promisify(execFile)(process.execPath, ['run.mjs'], { cwd: folder, env })
    return { count: runnable.length, failures: JSON.parse(stdout.trim().split('\n').at(-1)) }
  } finally {
    await server.kill()
  }
}
