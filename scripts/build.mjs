// Installs the workspace and builds every package, so that each npm script works in a fresh clone.
import { execFileSync } from 'node:child_process'
import { globSync, readFileSync, writeFileSync } from 'node:fs'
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
await import('./bundle-core.mjs')

// In a bundle that is an ES module there is no `require` for Node's own modules, so the built files ask the process.
for (const path of globSync(join(root, 'packages/*/dist/**/*.js'))) {
  const built = readFileSync(path, 'utf8')
  const text = built.replaceAll('require("node:', 'process.getBuiltinModule("node:')
  if (text !== built) writeFileSync(path, text)
}
pnpm('--filter "./packages/*" --loglevel=warn run build')
