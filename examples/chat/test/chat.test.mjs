import assert from 'node:assert/strict'
import { once } from 'node:events'
import { test } from 'node:test'
import { ManualClock } from '@spillway/core'
import { WebSocket } from 'ws'
import { createChat } from '../app.js'

async function start(t, options) {
  const server = createChat({ clock: new ManualClock(), ...options }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  t.after(() => server.close())
  return async () => {
    const client = new WebSocket(`ws://127.0.0.1:${server.address().port}/chat`)
    await once(client, 'open')
    t.after(() => client.terminate())
    return client
  }
}

test('an address may have two sockets open', async (t) => {
  const join = await start(t)
  await Promise.all([join(), join()])
  await assert.rejects(join(), /429/)
})

test('a denied address gets no socket', async (t) => {
  await assert.rejects((await start(t, { denied: ['127.0.0.1'] }))(), /403/)
})

test('the sixth message in ten seconds is not passed on', async (t) => {
  const client = await (await start(t))()
  const heard = []
  for (let i = 0; i < 6; i++) {
    client.send('Hello')
    heard.push(String((await once(client, 'message'))[0]))
  }
  assert.deepEqual(heard.slice(4), ['Hello', 'Slow down.'])
})
