import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { transformSync } from '@swc/core'
import { eventually, following, rate } from './set-up'

function exampleFromManual() {
  const page = readFileSync(join(__dirname, '../../../../docs/live-rules.md'), 'utf8')
  const [, source] = /## A source of your own.*?```ts\n(.*?)```/s.exec(page)
  const { code } = transformSync(source, {
    jsc: { parser: { syntax: 'typescript' }, target: 'es2022' },
    module: { type: 'commonjs' },
  })
  const exports = {}
  new Function('exports', code)(exports)
  return exports.urlSource
}

test(`the manual's own source follows a service, and keeps the last good rules through its faults`, async () => {
  const urlSource = exampleFromManual()
  let answer
  const server = createServer((_req, res) => res.writeHead(answer ? 200 : 503).end(JSON.stringify(answer)))
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  try {
    const url = `http://127.0.0.1:${server.address().port}/`
    await expect(following(urlSource(url))).rejects.toThrow('503')

    answer = { version: '1', rules: [rate(1)] }
    const { limits, logged, stop } = await following(urlSource(url, 1_500))
    for (const [fault, complaint] of [
      [undefined, /503/],
      [{ version: '2', rules: [rate(-1)] }, /-1 is not/],
    ]) {
      answer = fault
      await eventually(() => expect(logged.at(-1)).toMatch(complaint))
      expect(limits()).toEqual([1])
    }
    answer = { version: '3', rules: [rate(3)] }
    await eventually(() => expect(limits()).toEqual([3]))
    await stop()
  } finally {
    server.closeAllConnections()
    server.close()
  }
})
