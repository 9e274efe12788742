// The three jobs of the `spillway` command, as it is installed.
import assert from 'node:assert/strict'
import { execSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'

const spillway = (args, input) => execSync(`npx --no -- spillway ${args}`, { input, encoding: 'utf8' })
const line = '192.0.2.1 - - [31/Jan/2027:12:00:00 +0000] "GET /users/7 HTTP/1.1" 200 5\n'

writeFileSync('suggested.yaml', spillway('suggest', line.repeat(2)))
assert.match(spillway('check suggested.yaml --request /users/7'), /matches 1 rule/)
const report = JSON.parse(spillway('replay --rules suggested.yaml --json --html report.html', line.repeat(5)))
assert.deepEqual(report.rules[0].topClients, [{ key: '192.0.2.1', refused: 3 }])
assert.match(readFileSync('report.html', 'utf8'), /<svg/)
