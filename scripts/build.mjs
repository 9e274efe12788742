// Installs the workspace and builds every package, so that each npm script works in a fresh clone.
import { execFileSync, spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { pnpm, root } from './pnpm.mjs'

// Whoever runs a script through pnpm has installed with it, perhaps with another major version.
if (!process.env.npm_execpath?.includes('pnpm')) {
  pnpm('install --frozen-lockfile --prod=false --ignore-scripts --config.confirmModulesPurge=false --loglevel=error')
}
execFileSync(process.execPath, [join(root, 'node_modules/typescript/bin/tsc'), '--build'], {
  cwd: root,
  stdio: 'inherit',
})
pnpm('--filter "./packages/*" --loglevel=warn run build')

// Tests, examples and benchmarks use better-sqlite3, whose addon may have to be compiled. An install from git needs none.
const cwd = join(root, 'packages/sql')
const hasAddon = () => spawnSync(process.execPath, ['-e', `require('better-sqlite3')()`], { cwd }).status === 0
if (process.env.npm_lifecycle_event !== 'prepare' && !hasAddon()) {
  console.error('Building better-sqlite3. This is done once, and may take two minutes.')
  try {
    pnpm('--recursive --loglevel=error rebuild better-sqlite3')
  } catch {
    console.error('better-sqlite3 could not be built: it needs Python, make and a C++ compiler. Going on without it.')
  }
}
