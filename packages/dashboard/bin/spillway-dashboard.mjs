#!/usr/bin/env node
import { main } from '../dist/standalone/command.js'

await main(process.argv)
