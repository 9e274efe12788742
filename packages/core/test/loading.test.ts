import { execFileSync } from 'node:child_process'
import { join } from 'node:path'

/** Which of the large libraries and formats the built packages have loaded after some code. */
function loadedBy(code) {
  const list = `console.log(Object.keys(require.cache).join())`
  const cwd = join(__dirname, '../../../examples/express')
  const files = execFileSync(process.execPath, ['-e', `const core = require('@spillway/core'); ${code}; ${list}`], {
    cwd,
  })
  return ['js-yaml', 're2js', 'from-sentinel', 'path-to-regexp', 'ipaddr.js', 'cookie', 'levenshtein'].filter((name) =>
    files.includes(name),
  )
}

test.each([
  [`require('@spillway/express').rateLimit({ limit: 1, window: '1m' })`, []],
  [`new core.Spillway({ rules: [{ kind: 'concurrency', resource: '/a/:b', limit: 1 }] })`, []],
  [`core.parseRules([{ kind: 'concurrency', resource: { regex: 'a+' }, limit: 1 }])`, ['re2js']],
  [`core.fileSource('rules.yaml')`, ['js-yaml']],
  [`core.fromSentinel({})`, ['re2js', 'from-sentinel']],
])('%s loads only what it uses', (code, loaded) => {
  expect(loadedBy(code)).toEqual(loaded)
})
