// Runs each example's own tests.
import { pnpm } from './pnpm.mjs'

pnpm('--filter "./examples/*" --workspace-concurrency=1 run test')
