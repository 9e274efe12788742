// Proves that what users install works: from the tarballs and from git, in fresh projects outside the checkout.
// It needs `npm run tarballs` first. The examples and the install from git take what is committed.
import assert from 'node:assert/strict'
import { execSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { minVersion } from 'semver'
import { root } from './pnpm.mjs'

const INSTALL = 'npm install --no-audit --no-fund --loglevel=error'
const TSC = 'npx tsc --strict --module nodenext --target es2025 --types node'
const TYPES = 'pg @types/pg jest supertest @types/express @types/koa'
const PLAIN = `express@5 koa@3 fastify hono ioredis prom-client @opentelemetry/api ${TYPES}`
const ADAPTERS = [
  'core',
  'express',
  'koa',
  'fastify',
  'web',
  'redis',
  'sql',
  'prometheus',
  'opentelemetry',
  'dashboard',
  'cli',
]
const nest = (version, platform = 'express') =>
  `@nestjs/common@${version} @nestjs/core@${version} @nestjs/platform-${platform}@${version} reflect-metadata rxjs${platform === 'express' ? ' @types/express' : ''}`

const { peerDependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))
const lowest = (name) => minVersion(peerDependencies[name]).version

const scratch = mkdtempSync(join(tmpdir(), 'spillway-install-'))
const tarballs = readdirSync(join(root, 'tarballs')).map((file) => join(root, 'tarballs', file))
const tarballsOf = (names) =>
  tarballs.filter((path) => names.some((name) => basename(path).startsWith(`spillway-${name}-`))).join(' ')

function run(cwd, command) {
  console.log(`${basename(cwd)}: ${command}`)
  execSync(command, { cwd, stdio: 'inherit', timeout: 300_000 })
}

/** A new project with the files of some consumers, in which `renames` replaces text. TypeScript is there in both module formats. */
function project(name, consumers, packages, renames = {}) {
  const cwd = join(scratch, name)
  mkdirSync(cwd)
  writeFileSync(join(cwd, 'package.json'), '{ "private": true }')
  for (const folder of consumers.map((consumer) => join(root, 'test/consumers', consumer))) {
    for (const file of readdirSync(folder)) {
      const text = Object.entries(renames).reduce(
        (all, pair) => all.replaceAll(...pair),
        readFileSync(join(folder, file), 'utf8'),
      )
      const names = file.endsWith('.ts') ? ['.cts', '.mts'].map((ending) => file.replace('.ts', ending)) : [file]
      for (const each of names) writeFileSync(join(cwd, each), text)
    }
  }
  run(cwd, `${INSTALL} typescript@7 @types/node@26 ${packages}`)
  return cwd
}

function checkPlain(cwd, core) {
  for (const command of [
    'node main-job.mjs',
    `${TSC} --noEmit types.cts types.mts server-types.cts server-types.mts`,
    'npx jest',
    'node command.mjs',
    'npx --no -- spillway-dashboard --help',
  ]) {
    run(cwd, command)
  }
  assert.match(readFileSync(join(cwd, 'node_modules', core, 'dist/engine/limiter.d.ts'), 'utf8'), /@example/)
}

function checkNest(cwd, flags = '') {
  run(
    cwd,
    `${TSC} ${flags} --experimentalDecorators --emitDecoratorMetadata main.cts main.mts && node main.cjs && node main.mjs`,
  )
}

/** Runs a bundle in a folder of its own, where it finds no package. */
function runBundle(cwd, file) {
  const alone = mkdtempSync(join(scratch, 'bundle-'))
  cpSync(join(cwd, dirname(file)), alone, { recursive: true })
  run(alone, `node ${basename(file)}`)
}

function checkEsbuild(cwd) {
  for (const [format, file] of Object.entries({ cjs: 'cjs/server.cjs', esm: 'esm/server.mjs' })) {
    run(
      cwd,
      `npx esbuild server.mjs --bundle --minify --platform=node --format=${format} --outfile=${file} --log-level=warning`,
    )
    runBundle(cwd, file)
  }
}

/** With the CLI's own settings, which leave packages outside, and then with the packages inside the bundle. */
function checkWebpack(cwd) {
  const compilerOptions = {
    module: 'nodenext',
    target: 'es2024',
    strict: true,
    skipLibCheck: true,
    types: ['node'],
    rootDir: 'src',
    experimentalDecorators: true,
    emitDecoratorMetadata: true,
  }
  writeFileSync(join(cwd, 'tsconfig.json'), JSON.stringify({ compilerOptions, include: ['src'] }))
  writeFileSync(join(cwd, 'inside.cjs'), 'module.exports = (options) => ({ ...options, externals: [] })')
  cpSync(join(cwd, 'main.cts'), join(cwd, 'src/main.ts'))
  run(cwd, 'npx nest build --webpack && node dist/main.js && npx nest build --webpack --webpackPath inside.cjs')
  runBundle(cwd, 'dist/main.js')
}

function checkNext() {
  const cwd = project('next', [], `next react react-dom @types/react ${tarballsOf(['core', 'web', 'dashboard'])}`)
  cpSync(join(root, 'test/consumers/next'), cwd, { recursive: true })
  run(cwd, 'export NEXT_TELEMETRY_DISABLED=1 && npx next build && node check.mjs')
}

/** Follows the steps in an example's README. */
function checkExample(name) {
  const cwd = join(scratch, `example-${name}`)
  mkdirSync(cwd)
  run(root, `git archive HEAD:examples/${name} | tar -x -C ${cwd}`)
  const { dependencies } = JSON.parse(readFileSync(join(cwd, 'package.json'), 'utf8'))
  const ours = Object.keys(dependencies).flatMap((dependency) => /^@spillway\/(.*)/.exec(dependency)?.[1] ?? [])
  run(cwd, `${INSTALL} ${tarballsOf(ours)} && npm test`)
}

try {
  for (const tarball of tarballs) run(root, `npx publint run ${tarball} --strict && npx attw ${tarball} --quiet`)

  checkPlain(project('tarballs', ['plain'], `${PLAIN} ${tarballsOf(ADAPTERS)}`), '@spillway/core')
  const forNest = tarballsOf(['core', 'nestjs'])
  for (const [major, platform, other] of [
    [11, 'express', 'fastify'],
    [12, 'fastify', 'express'],
  ]) {
    const renames =
      platform === 'fastify' ? { ExpressAdapter: 'FastifyAdapter', 'platform-express': 'platform-fastify' } : {}
    const cwd = project(`nest-${major}`, ['nest'], `${nest(major, platform)} ${forNest}`, renames)
    assert(!existsSync(join(cwd, 'node_modules', other)), `${other} is installed for a user of ${platform}`)
    checkNest(cwd)
  }

  const oldest = Object.keys(peerDependencies).map((name) => `${name}@${lowest(name)}`)
  const platform = `@nestjs/platform-express@${lowest('@nestjs/core')}`
  const atLowest = project(
    'lowest',
    ['plain', 'nest'],
    `${oldest.join(' ')} ${platform} ${tarballsOf([...ADAPTERS, 'nestjs'])}`,
  )
  run(atLowest, 'node main-job.mjs')
  // The types of the oldest rxjs do not resolve under today's settings.
  checkNest(atLowest, '--noCheck')

  checkEsbuild(project('esbuild', ['bundled'], `esbuild hono ${tarballsOf(['core', 'web', 'dashboard'])}`))
  checkWebpack(project('webpack', ['nest'], `${nest(11)} @nestjs/cli@11 ts-loader@9 typescript@6 ${forNest}`))
  checkNext()
  for (const name of ['express', 'koa', 'nestjs', 'cluster', 'workers', 'ai-gateway', 'chat']) checkExample(name)

  const fromGit = project('git', ['plain', 'nest'], `${PLAIN} ${nest(12)} git+${pathToFileURL(root)}`, {
    '@spillway/': 'spillway/',
  })
  checkPlain(fromGit, 'spillway/dist/core')
  checkNest(fromGit)
} finally {
  rmSync(scratch, { recursive: true, force: true })
}
