// Builds every package afresh, and packs it into tarballs/.
import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { pnpm, root } from './pnpm.mjs'

// tsc leaves behind the output of source files that have gone.
const outputs = readdirSync(join(root, 'packages')).flatMap((name) => [
  `packages/${name}/dist`,
  `packages/${name}/esm/dist`,
])
for (const folder of [...outputs, 'tarballs']) rmSync(join(root, folder), { recursive: true, force: true })

await import('./build.mjs')
pnpm(`--filter "./packages/*" pack --pack-destination "${join(root, 'tarballs')}"`)
