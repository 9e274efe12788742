// Installs the workspace, so that `npm start` and `npm test` work in a fresh clone.
import { execSync } from 'node:child_process'

const PNPM = 'pnpm@10.34.11'

// Whoever runs a script through pnpm has installed with it, perhaps with another major version.
if (!process.env.npm_execpath?.includes('pnpm')) {
  execSync(
    `npx -y ${PNPM} install --frozen-lockfile --ignore-scripts --config.confirmModulesPurge=false --loglevel=error`,
    { cwd: new URL('..', import.meta.url), stdio: 'inherit' },
  )
}
