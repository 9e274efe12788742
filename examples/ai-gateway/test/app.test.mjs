import assert from 'node:assert/strict'
import { once } from 'node:events'
import { DatabaseSync } from 'node:sqlite'
import { test } from 'node:test'
import { setTimeout } from 'node:timers/promises'
import { ManualClock } from '@spillway/core'
import { sqliteStore } from '@spillway/sql'
import { createApp } from '../app.js'

async function start(t, db = new DatabaseSync(':memory:')) {
  const [clock, notices] = [new ManualClock({ date: '2027-02-01' }), []]
  const app = createApp({
    store: sqliteStore(db),
    clock,
    billingToken: 'billing',
    notify: (text) => notices.push(text),
  })
  const server = app.set('env', 'test').listen(0, '127.0.0.1')
  await once(server, 'listening')
  t.after(() => server.close().closeAllConnections())
  const send = (path, key, body) =>
    fetch(`http://127.0.0.1:${server.address().port}${path}`, {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    })
  const chat = async (prompt, maxTokens) => {
    const response = await send('/chat', 'free-key', { prompt, maxTokens })
    return { status: response.status, text: await response.text() }
  }
  return { db, clock, notices, send, chat, usage: async (key = 'free-key') => (await send('/usage', key)).json() }
}

test('a completion costs its true tokens, a failed one nothing, and a restart keeps the count', async (t) => {
  const { db, chat } = await start(t)
  assert.deepEqual(await chat('hello there', 50), { status: 200, text: `${'hello there '.repeat(3)}\n` })
  assert.equal((await chat('please crash')).status, 500)
  const { usage } = await start(t, db)
  assert.deepEqual(await usage(), { used: 8, limit: 100, resetsAt: '2027-02-09T14:00:00.000Z' })
})

test('a client is told at 80%, is refused, buys more, and starts again next month', async (t) => {
  const { chat, send, usage, notices, clock } = await start(t)
  const prompt = 'word '.repeat(80)
  await chat(prompt, 5)
  assert.match((await chat(prompt, 5)).text, /Quota Exceeded/)
  assert.deepEqual(notices, ['hobby has reached 80%: 85 of 100 tokens', 'hobby has reached 100%: 85 of 100 tokens'])

  const topUp = async () =>
    (await send('/top-ups', 'billing', { tenant: 'hobby', tokens: 500, invoice: 'in-1' })).json()
  assert.deepEqual([await topUp(), await topUp()], [{ applied: true }, { applied: false }])
  assert.equal((await chat(prompt, 5)).status, 200)
  await clock.advance('9d')
  assert.deepEqual(await usage(), { used: 0, limit: 100, resetsAt: '2027-03-09T14:00:00.000Z' })
})

test('a client that hangs up pays for what it got', { timeout: 20_000 }, async (t) => {
  const { send, usage } = await start(t)
  const { body } = await send('/chat', 'pro-key', { prompt: 'word '.repeat(1_000), maxTokens: 3_000 })
  await body.cancel()
  while ((await usage('pro-key')).used === 4_000) await setTimeout(10)
  const { used } = await usage('pro-key')
  assert(used > 1_000 && used < 4_000)
})
