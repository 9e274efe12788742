#!/usr/bin/env node
import { run } from '../dist/index.js'

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', (error) => {
  if (error.code !== 'EPIPE') throw error
})
process.exitCode = await run(process.argv.slice(2))
