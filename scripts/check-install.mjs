// Proves that what users install works: from the tarballs and from git, in fresh projects outside the checkout.
// It needs `npm run tarballs` first. The examples and the install from git take what is committed.
import assert from 'node:assert/strict'
import { execSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { root } from './pnpm.mjs'

const INSTALL = 'npm install --no-audit --no-fund --loglevel=error'
const TSC = 'npx tsc --strict --module nodenext --target es2025 --types node'
const PLAIN = 'express@5 koa@3 ioredis pg @types/pg prom-client jest supertest @types/express @types/koa'
const nest = (major) =>
  `@nestjs/common@${major} @nestjs/core@${major} @nestjs/platform-express@${major} reflect-metadata rxjs`

const scratch = mkdtempSync(join(tmpdir(), 'spillway-install-'))
const tarballs = readdirSync(join(root, 'tarballs')).map((file) => join(root, 'tarballs', file))
const tarballsOf = (names) =>
  tarballs.filter((path) => names.some((name) => basename(path).startsWith(`spillway-${name}-`))).join(' ')

function run(cwd, command) {
  console.log(`${basename(cwd)}: ${command}`)
  execSync(command, { cwd, stdio: 'inherit' })
}

/** A new project with the files of some consumers, which import from `scope`. TypeScript is there in both module formats. */
function project(name, consumers, packages, scope = '@spillway/') {
  const cwd = join(scratch, name)
  mkdirSync(cwd)
  writeFileSync(join(cwd, 'package.json'), '{ "private": true }')
  for (const folder of consumers.map((consumer) => join(root, 'test/consumers', consumer))) {
    for (const file of readdirSync(folder)) {
      const text = readFileSync(join(folder, file), 'utf8').replaceAll('@spillway/', scope)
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
    `${TSC} --noEmit types.cts types.mts`,
    'npx jest',
    'npx --no -- spillway-dashboard --help',
  ]) {
    run(cwd, command)
  }
  assert.match(readFileSync(join(cwd, 'node_modules', core, 'dist/engine/limiter.d.ts'), 'utf8'), /@example/)
}

function checkNest(cwd) {
  run(
    cwd,
    `${TSC} --experimentalDecorators --emitDecoratorMetadata main.cts main.mts && node main.cjs && node main.mjs`,
  )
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

  checkPlain(
    project(
      'tarballs',
      ['plain'],
      `${PLAIN} ${tarballsOf(['core', 'express', 'koa', 'redis', 'sql', 'prometheus', 'dashboard'])}`,
    ),
    '@spillway/core',
  )
  for (const major of [11, 12])
    checkNest(project(`nest-${major}`, ['nest'], `${nest(major)} ${tarballsOf(['core', 'nestjs'])}`))
  for (const name of ['express', 'koa', 'nestjs', 'cluster', 'workers', 'ai-gateway']) checkExample(name)

  const fromGit = project('git', ['plain', 'nest'], `${PLAIN} ${nest(12)} git+${pathToFileURL(root)}`, 'spillway/')
  checkPlain(fromGit, 'spillway/dist/core')
  checkNest(fromGit)
} finally {
  rmSync(scratch, { recursive: true, force: true })
}
