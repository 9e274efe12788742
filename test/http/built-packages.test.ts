import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'

const node = (...args) => promisify(execFile)(process.execPath, args, { timeout: 100_000 })

test.each([
  ['express4', '@spillway/express'],
  ['express', '@spillway/express'],
  ['koa2', '@spillway/koa'],
  ['koa', '@spillway/koa'],
])('a process on %s exits unaided when its server closes', async (framework, adapter) => {
  expect(await node(join(__dirname, 'serve-once.cjs'), framework, adapter)).toEqual({ stdout: '429\n', stderr: '' })
})

test('the published types suit a strict TypeScript app', async () => {
  const { stdout, code } = await node(
    join(__dirname, '../../node_modules/@typescript/native/bin/tsc'),
    '-p',
    join(__dirname, 'types'),
  ).catch((error) => error)
  expect({ stdout, code }).toEqual({ stdout: '', code: undefined })
}, 120_000)
