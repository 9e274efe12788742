import { text } from 'node:stream/consumers'
import { TimeoutError } from '@spillway/core'
import OpenAI from 'openai'
import { engine, serve, statisticsOf, until } from './support'

const ONE_AT_ONCE = { kind: 'concurrency', resource: 'api', limit: 1 }
const AT_ONCE = { times: 2, delay: '0s' }
const COMPLETION = JSON.stringify({ choices: [{ message: { content: 'hello' } }], usage: { total_tokens: 30 } })

const answer =
  (status, headers = {}, body = `${status}`) =>
  (res) =>
    res.writeHead(status, headers).end(body)
const hang = () => {}
const reset = (res) => res.socket.resetAndDestroy()
const stream = (res) => res.write('first')

/** A service that answers in these ways in turn, and from then on in the last. */
async function service(...ways) {
  const seen = []
  const { url } = await serve(async (req, res) => {
    seen.push({ res, body: await text(req) })
    ways[Math.min(seen.length, ways.length) - 1](res)
  })
  return { url, seen }
}

function isFree(spillway) {
  const entry = spillway.enter('api')
  entry.exit()
  return !entry.blocked
}

test('retries a reset and a 5xx, counts them as errors, and gives the response as it came', async () => {
  const { spillway } = engine()
  const { url } = await service(reset, answer(502), answer(200, { 'x-id': '7' }))
  const response = await spillway.wrapFetch('api', { retry: AT_ONCE })(`${url}/a`)
  expect([response.clone().url, response.headers.get('x-id'), await response.text()]).toEqual([`${url}/a`, '7', '200'])
  expect(statisticsOf(spillway).total).toMatchObject({ admitted: 3, errors: 2 })
})

test.each([
  ['a URL that cannot be parsed', 'no url', {}, 'Failed to parse URL'],
  ['a header that cannot be sent', 'http://127.0.0.1:1', { headers: { 'x-name': '李' } }, 'ByteString'],
  ['a GET with a body', 'http://127.0.0.1:1', { body: 'order' }, 'cannot have body'],
])('%s is neither retried nor counted as an error', async (_, url, init, message) => {
  const { spillway } = engine()
  await expect(spillway.wrapFetch('api', { retry: AT_ONCE })(url, init)).rejects.toThrow(message)
  expect(statisticsOf(spillway).total).toMatchObject({ admitted: 1, errors: 0 })
})

test('a body that came with its headers holds no slot against the next call, although nobody reads it', async () => {
  const fetch = engine([ONE_AT_ONCE]).spillway.wrapFetch('api')
  const { url } = await service(answer(200))
  expect([(await fetch(url)).status, (await fetch(url)).status, (await fetch(url)).status]).toEqual([200, 200, 200])
})

test('a data URL is no call', async () => {
  const { spillway } = engine([{ ...ONE_AT_ONCE, limit: 0 }])
  expect(await (await spillway.wrapFetch('api')('data:,probe')).text()).toBe('probe')
})

const POST = { method: 'POST', body: 'order' }
const streamed = () => ({ method: 'PUT', body: new Blob(['order']).stream(), duplex: 'half' })

test.each([
  ['a POST after a 500', 1, 500, (url) => [url, POST]],
  ['a POST after a 429', 3, 429, (url) => [url, POST]],
  ['a POST with an Idempotency-Key', 3, 500, (url) => [url, { ...POST, headers: { 'Idempotency-Key': 'a' } }]],
  ['a PUT in a Request', 3, 500, (url) => [new Request(url, { ...POST, method: 'PUT' })]],
  ['a stream', 1, 429, (url) => [url, streamed()]],
  ['a stream in a Request', 1, 429, (url) => [new Request(url, streamed())]],
  ['a PUT after a 404', 1, 404, (url) => [url, { ...POST, method: 'PUT' }]],
])('sends %s %d times', async (_, times, status, argsFor) => {
  const { url, seen } = await service(answer(status))
  const fetch = engine().spillway.wrapFetch((request) => request.method, { retry: AT_ONCE })
  expect(await (await fetch(...argsFor(url))).text()).toBe(`${status}`)
  expect(seen.map(({ body }) => body)).toEqual(Array(times).fill('order'))
})

test('a timeout closes the connection and frees the slot', async () => {
  const { spillway, clock } = engine([ONE_AT_ONCE])
  const { url, seen } = await service(hang)
  const ending = spillway
    .wrapFetch('api', { timeout: '2s', retry: 2 })(url, POST)
    .catch((error) => error)
  await until(() => seen.length === 1)
  await clock.advance(2_000)
  expect(await ending).toBeInstanceOf(TimeoutError)
  await until(() => seen[0].res.closed)
  expect(isFree(spillway)).toBe(true)
})

describe('a body that streams', () => {
  async function streaming(init?, options?) {
    const site = engine([ONE_AT_ONCE])
    const { url, seen } = await service(stream)
    const response = await site.spillway.wrapFetch('api', { timeout: '2s', ...options })(url, init)
    return { ...site, response, res: seen[0].res }
  }

  test('holds its slot, past the timeout, until it has arrived', async () => {
    const { spillway, clock, response, res } = await streaming()
    const reading = response.text()
    await new Promise((resolve) => setImmediate(resolve))
    await clock.advance(10_000)
    expect(isFree(spillway)).toBe(false)
    res.end(' and last')
    expect([await reading, isFree(spillway)]).toEqual(['first and last', true])
  })

  test.each([[{}], [{ settle: () => 1 }], [{ settle: async (copy) => (await copy.text()).length }]])(
    'frees its slot and its connection when it is cancelled, with %p',
    async (options) => {
      const { spillway, response, res } = await streaming(undefined, options)
      await response.body.cancel()
      await until(() => res.closed)
      expect(isFree(spillway)).toBe(true)
    },
  )

  test.each([
    ['breaks off', (res) => reset(res)],
    ['is aborted', (_, controller) => controller.abort()],
  ])('frees its slot when it %s', async (_, end) => {
    const controller = new AbortController()
    const { spillway, response, res } = await streaming({ signal: controller.signal })
    end(res, controller)
    await expect(response.text()).rejects.toMatchObject({ message: expect.stringMatching(/terminated|aborted/) })
    expect(isFree(spillway)).toBe(true)
  })

  test('frees its slot if nobody reads it, and can be read later', async () => {
    const { spillway, clock, response, res } = await streaming()
    await clock.advance(1_000)
    expect(isFree(spillway)).toBe(true)
    res.end()
    expect(await response.text()).toBe('first')
  })
})

test.each([
  [429, '20', 20_000],
  [503, '1.5', 1_500],
  [429, 'Sun, 06 Nov 1994 08:50:07 GMT', 30_000],
  [429, 'Sunday, 06-Nov-94 08:50:07 GMT', 30_000],
  [429, 'Sun Nov  6 08:50:07 1994', 30_000],
  [429, '9'.repeat(400), 600_000],
  [429, 'Sun, 06 Nov 1994 08:00:00 GMT', 0],
  [429, 'soon 2999', 0],
  [429, '-5', 0],
  [500, '20', 0],
])('a %d with Retry-After %s pauses for %d ms', async (status, value, forMs) => {
  const { spillway } = engine()
  const { url } = await service(answer(status, { 'retry-after': value, date: 'Sun, 06 Nov 1994 08:49:37 GMT' }))
  expect((await spillway.wrapFetch('api')(url)).status).toBe(status)
  expect(spillway.enter('api').blocked?.retryAfterMs ?? 0).toBe(forMs)
})

describe('under the openai SDK', () => {
  const ask = (baseURL, fetch, options = {}, more = {}) =>
    new OpenAI({ apiKey: 'key', baseURL, fetch, ...options }).chat.completions.create({
      model: 'm',
      messages: [],
      ...more,
    })

  test('waits out a 429, and charges the true cost', async () => {
    const tokens = { kind: 'rate', name: 'tokens', resource: 'api', limit: 1_000, window: '1h', unit: 'tokens' }
    const { spillway, clock } = engine([tokens])
    const json = { 'content-type': 'application/json' }
    const { url, seen } = await service(answer(429, { 'retry-after': '20' }), answer(200, json, COMPLETION))
    const fetch = spillway.wrapFetch('api', {
      retry: AT_ONCE,
      cost: async (request) => ({ tokens: (await request.json()).max_tokens }),
      settle: async (response) => ({ tokens: response.ok ? (await response.json()).usage.total_tokens : 0 }),
    })
    const asking = ask(url, fetch, { maxRetries: 0 }, { max_tokens: 500 })
    await until(() => spillway.snapshot().outbound.length > 0)
    await clock.advance(19_000)
    expect(seen).toHaveLength(1)
    await clock.advance(1_000)
    expect((await asking).choices[0].message.content).toBe('hello')
    await until(() => spillway.enter('api', { cost: { tokens: 0 } }).decision.remaining === 970)
  })

  test('a refusal is an error with a status, which the SDK does not retry', async () => {
    const { spillway } = engine()
    const { url, seen } = await service(hang)
    await spillway.pause('api', '1m')
    const error = await ask(url, spillway.wrapFetch('api')).catch((thrown) => thrown)
    expect([error.status, error.headers.get('retry-after'), seen]).toEqual([429, '60', []])
    expect(statisticsOf(spillway).total.refused).toBe(1)
  })

  test('a stream of events passes through', async () => {
    const { spillway } = engine([ONE_AT_ONCE])
    const { url } = await service(
      answer(200, { 'content-type': 'text/event-stream' }, 'data: {"id":"1"}\n\ndata: [DONE]\n\n'),
    )
    const chunks = await Array.fromAsync(await ask(url, spillway.wrapFetch('api'), {}, { stream: true }))
    expect([chunks.map(({ id }) => id), isFree(spillway)]).toEqual([['1'], true])
  })
})
