// Follows a guide as its reader would. A sample whose first line is a file's name is saved under that name, and the
// commands of each `console` block are run. In the output that a guide shows, … stands for any text.
const { execFile, spawn } = require('node:child_process')
const { once } = require('node:events')
const { writeFileSync } = require('node:fs')
const { join } = require('node:path')
const { promisify } = require('node:util')
const { freePort } = require('../support/free-port.cjs')

const TIMEOUT_MS = 20_000
const run = promisify(execFile)

/** The name under which a sample is saved, if it has one. */
const fileOf = (code) => /^(?:\/\/|#) (\S+\.\w+)\n/.exec(code)?.[1]

const patternOf = (shown) => new RegExp(`^${shown.trim().split('…').map(RegExp.escape).join('[^]*')}$`)

/** Starts a command that ends in `&`, and resolves with the first thing that it prints. */
function start(command, options, children) {
  const child = spawn('bash', ['-c', `exec env ${command.slice(0, -1)}`], { ...options, timeout: 3 * TIMEOUT_MS })
  children.push({ child, closed: once(child, 'close') })
  let errors = ''
  child.stderr.on('data', (text) => (errors += text))
  return new Promise((resolve, reject) => {
    child.stdout.once('data', (text) => resolve(String(text)))
    child.once('close', () => reject(new Error(`${command} ended: ${errors}`)))
  })
}

/** Gives what each command printed, and the pattern that the guide has for it. Ports 3000 and 3001 become free ones. */
async function followGuide(guide, cwd, env = {}) {
  const ports = { 3000: await freePort(), 3001: await freePort() }
  const text = guide.replace(/\b300[01]\b/g, (port) => ports[port])
  const options = { cwd, env: { ...process.env, ...env }, timeout: TIMEOUT_MS }
  const children = []
  const steps = []
  try {
    for (const [, language, code] of text.matchAll(/^```(\w+)\n([^]*?)^```/gm)) {
      if (fileOf(code)) writeFileSync(join(cwd, fileOf(code)), code)
      if (language !== 'console') continue
      for (const step of code.split(/^\$ /m).slice(1)) {
        const [command, ...shown] = step.split('\n')
        const printed = command.endsWith('&')
          ? await start(command, options, children)
          : (await run('bash', ['-c', command], options)).stdout
        steps.push({ command, printed: printed.trim(), expected: patternOf(shown.join('\n')) })
      }
    }
    return steps
  } finally {
    for (const { child } of children) child.kill()
    await Promise.all(children.map(({ closed }) => closed))
  }
}

module.exports = { followGuide }
