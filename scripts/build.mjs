// Installs the workspace and builds every package, so that each npm script works in a fresh clone.
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { pnpm, root } from './pnpm.mjs'

// Whoever runs a script through pnpm has installed with it, perhaps with another major version.
if (!process.env.npm_execpath?.includes('pnpm')) {
  pnpm('install --frozen-lockfile --prod=false --ignore-scripts --config.confirmModulesPurge=false --loglevel=error')
}
execFileSync(process.execPath, [join(root, 'node_modules/@typescript/native/bin/tsc'), '--build'], {
  cwd: root,
  stdio: 'inherit',
})
pnpm('--filter "./packages/*" --loglevel=warn run build')
