// Packs every built package into tarballs/.
import { execSync } from 'node:child_process'
import { rmSync } from 'node:fs'

const root = new URL('..', import.meta.url)
rmSync(new URL('tarballs', root), { recursive: true, force: true })
execSync('npx -y pnpm@10.34.11 --filter "./packages/*" pack --pack-destination tarballs', {
  cwd: root,
  stdio: 'inherit',
})
