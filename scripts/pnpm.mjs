import { execSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'

/** The root of the repository. */
export const root = fileURLToPath(new URL('..', import.meta.url))

/** Runs pnpm at the root. It comes through npx, so that Node and npm are all that anyone needs. */
export function pnpm(args) {
  execSync(`npx -y pnpm@12.31.0 ${args}`, { cwd: root, stdio: 'inherit' })
}
