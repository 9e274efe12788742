// Builds every package from nothing, and packs it into tarballs/.
import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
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

// The Nest adapter builds on these. No registry has them yet, so Nest's tarball brings them along.
const BUNDLED = ['express', 'fastify']
const tarballOf = (name) => {
  const file = readdirSync(join(root, 'tarballs')).find((each) => each.startsWith(`spillway-${name}-`))
  return join(root, 'tarballs', file)
}
const scratch = mkdtempSync(join(tmpdir(), 'spillway-pack-'))
execFileSync('tar', ['-xzf', tarballOf('nestjs'), '-C', scratch])
for (const name of BUNDLED) {
  const bundled = join(scratch, 'package/node_modules/@spillway', name)
  mkdirSync(bundled, { recursive: true })
  execFileSync('tar', ['-xzf', tarballOf(name), '-C', bundled, '--strip-components=1'])
}
const manifest = join(scratch, 'package/package.json')
const fields = {
  ...JSON.parse(readFileSync(manifest, 'utf8')),
  bundleDependencies: BUNDLED.map((name) => `@spillway/${name}`),
}
writeFileSync(manifest, JSON.stringify(fields, null, 2))
execFileSync('tar', ['-czf', tarballOf('nestjs'), '-C', scratch, 'package'])
rmSync(scratch, { recursive: true })
