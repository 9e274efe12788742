import { once } from 'node:events'
import { Catch, UseFilters, UseGuards } from '@nestjs/common'
import { IoAdapter } from '@nestjs/platform-socket.io'
import { WsAdapter } from '@nestjs/platform-ws'
import { MessageBody, SubscribeMessage, WebSocketGateway, WsException } from '@nestjs/websockets'
import { RateLimit, SentinelResource, settle } from '@spillway/nestjs'
import { io } from 'socket.io-client'
import WebSocket from 'ws'
import { deferred, onEnd, PLATFORMS, serve, until, waiting } from './support/app'

const ONE = { limit: 1, window: '1m' } as const
const OK = { event: 'reply', data: 'ok' }
const refused = (pattern, more = {}) => ({
  event: 'exception',
  data: { status: 'error', code: 'TOO_MANY_REQUESTS', message: 'Too Many Requests', retryAfter: 60, pattern, ...more },
})

let rejected
let started
let work

const auth = {
  canActivate(context) {
    const [client, data] = context.getArgs()
    if (data === 'wrong') throw new WsException(`rejected ${++rejected}`)
    client.user = { id: data }
    return true
  },
}

@Catch(WsException)
class Filter {
  catch(exception) {
    work.resolve(exception.block.rule)
  }
}

@WebSocketGateway()
@UseGuards(auth)
class Chat {
  left = 0
  handleDisconnect() {
    this.left++
  }

  @SubscribeMessage('free') free() {
    return OK
  }
  @SubscribeMessage('say') @RateLimit(ONE) say() {
    return OK
  }
  @SubscribeMessage('mine') @RateLimit({ ...ONE, by: 'user.id' }) mine() {
    return OK
  }
  @SubscribeMessage('login') @RateLimit({ ...ONE, count: 'failures', banFor: '1h' }) login() {
    return OK
  }
  @SubscribeMessage('echo')
  @RateLimit({ ...ONE, fallback: (text) => `no ${text}` })
  echo(@MessageBody() text: string) {
    return { event: 'reply', data: text }
  }
  @SubscribeMessage('metered')
  @RateLimit({ limit: 10, window: '1m', unit: 'tokens' })
  async metered(@MessageBody() payload) {
    await settle(payload, payload)
    return OK
  }
  @SubscribeMessage('nested') @SentinelResource({ rules: [{ kind: 'rate', ...ONE }] }) nested() {
    return OK
  }
  @SubscribeMessage('filtered') @UseFilters(Filter) @RateLimit({ limit: 0, window: '1m' }) filtered() {}
  @SubscribeMessage('slow') async slow() {
    started++
    return work.promise
  }
  @SubscribeMessage('paced') @RateLimit({ ...ONE, algorithm: 'leaky-bucket' }) paced() {
    started++
    return OK
  }
}

const CLIENTS = {
  async 'socket.io'(port, headers, received) {
    const socket = io(`http://127.0.0.1:${port}`, { extraHeaders: headers, forceNew: true, reconnection: false })
    onEnd(() => socket.close())
    socket.onAny((event, data) => received.push({ event, data }))
    await new Promise((resolve) => socket.once('connect', resolve))
    return { send: (event, data) => socket.emit(event, data), leave: () => socket.close() }
  },
  async ws(port, headers, received) {
    const socket = new WebSocket(`ws://127.0.0.1:${port}`, { headers })
    onEnd(() => socket.terminate())
    socket.on('message', (text) => received.push(JSON.parse(String(text))))
    await once(socket, 'open')
    return { send: (event, data) => socket.send(JSON.stringify({ event, data })), leave: () => socket.close() }
  },
}

beforeEach(() => {
  rejected = 0
  started = 0
  work = deferred()
})

describe.each(
  PLATFORMS.flatMap((platform) => [
    [platform, 'socket.io'],
    [platform, 'ws'],
  ]),
)('a gateway on %s and %s', (platform, library) => {
  async function start(more = {}) {
    const served = await serve(platform, {
      providers: [Chat],
      setUp: (app) => app.useWebSocketAdapter(library === 'ws' ? new WsAdapter(app) : new IoAdapter(app)),
      ...more,
    })
    const connect = async (headers = {}) => {
      const received = []
      const { send, leave } = await CLIENTS[library](served.port, headers, received)
      const ask = async (event, data = 'ann') => {
        const isReply = (it) => !String(it.data.message).startsWith('rejected')
        received.length = 0
        send(event, data)
        await until(() => received.some(isReply))
        return received.find(isReply)
      }
      return { send, leave, ask, received }
    }
    return { ...served, connect }
  }

  it('settles a message by its payload', async () => {
    const { ask } = await (await start()).connect()
    expect([await ask('metered', { tokens: 9 }), await ask('metered', { tokens: 1 })]).toEqual([OK, OK])
    expect(await ask('metered', { tokens: 1 })).toMatchObject(refused('metered'))
  })

  it('sends the refusal as an exception, and gives a new connection no new budget', async () => {
    const { connect, clock } = await start()
    const { ask } = await connect()
    expect(await ask('say')).toEqual(OK)
    expect(await (await connect()).ask('say')).toEqual(refused('say'))
    await clock.advance('1m')
    expect(await ask('say')).toEqual(OK)
  })

  it('counts each message once against the module, by the client behind the proxy', async () => {
    const { connect } = await start({ trustProxy: 'loopback', options: { rateLimit: ONE } })
    const from = async (address) => (await connect({ 'x-forwarded-for': address })).ask('free')
    expect([await from('192.0.2.1'), await from('192.0.2.2'), await from('192.0.2.1')]).toEqual([
      OK,
      OK,
      refused('free'),
    ])
  })

  it('counts by the user that a guard has set', async () => {
    const { ask } = await (await start()).connect()
    expect([await ask('mine'), await ask('mine', 'bob'), await ask('mine')]).toEqual([OK, OK, refused('mine')])
  })

  it('refunds successes, and counts what a guard rejects as a failure', async () => {
    const { connect, clock } = await start()
    const { ask, send } = await connect()
    expect([await ask('login'), await ask('login')]).toEqual([OK, OK])
    send('login', 'wrong')
    await until(() => rejected === 1)
    expect(await ask('login')).toEqual(refused('login', { retryAfter: 1 }))
    await clock.advance('5s')
    expect(await ask('login')).toEqual(refused('login', { retryAfter: 3_600 }))
  })

  it('sends what a fallback gives, translates the refusal of a resource, and shows filters a WsException', async () => {
    const { ask, send } = await (await start()).connect()
    await ask('echo', 'a')
    expect(await ask('echo', 'b')).toEqual(refused('echo', { body: 'no b' }))
    expect([await ask('nested'), await ask('nested')]).toEqual([OK, refused('nested')])
    send('filtered', 'ann')
    expect(await work.promise).toBe('Chat.filtered')
  })

  it('holds the place of a handler whose client has left, until it ends', async () => {
    const { connect, app } = await start({ options: { rules: [{ kind: 'concurrency', resource: '*', limit: 1 }] } })
    const [slow, other] = [await connect(), await connect()]
    slow.send('slow', 'ann')
    await until(() => started === 1)
    slow.leave()
    await until(() => app.get(Chat).left === 1)
    expect((await other.ask('free')).data.code).toBe('TOO_MANY_REQUESTS')
    work.resolve(OK)
    expect(await other.ask('free')).toEqual(OK)
  })

  it('never handles a queued message whose client has left', async () => {
    const { connect, spillway, clock } = await start()
    const { ask, send, leave } = await connect()
    await ask('paced')
    send('paced', 'ann')
    await until(() => waiting(spillway) === 1)
    leave()
    await until(() => waiting(spillway) === 0)
    await clock.advance('1m')
    expect(await (await connect()).ask('paced')).toEqual(OK)
    expect(started).toBe(2)
  })

  it('sheds messages while the system is full, and not once their handlers have ended', async () => {
    const { connect } = await start({ options: { rules: [{ kind: 'system', maxConcurrency: 1 }] } })
    const [slow, other] = [await connect(), await connect()]
    slow.send('slow', 'ann')
    await until(() => started === 1)
    expect((await other.ask('free')).data.code).toBe('SERVICE_UNAVAILABLE')
    work.resolve(OK)
    await until(() => slow.received.length === 1)
    expect(await other.ask('free')).toEqual(OK)
  })
})
