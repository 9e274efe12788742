import { once } from 'node:events'
import { join } from 'node:path'
import { credentials, loadPackageDefinition, Metadata, status } from '@grpc/grpc-js'
import { loadSync } from '@grpc/proto-loader'
import { Controller, Inject, Injectable, UseGuards } from '@nestjs/common'
import { NestFactory } from '@nestjs/core'
import {
  ClientProxyFactory,
  GrpcMethod,
  GrpcStreamMethod,
  MessagePattern,
  Payload,
  RpcException,
  Server,
  Transport,
} from '@nestjs/microservices'
import { Spillway } from '@spillway/core'
import { RateLimit, SentinelResource } from '@spillway/nestjs'
import { isObservable, lastValueFrom, reduce, Subject } from 'rxjs'
import { freePort } from '../../../test/support/redis-server'
import { onEnd, QUIET, rootOf, serve, until, waiting } from './support/app'

const ONE = { limit: 1, window: '1m' } as const
const REFUSED = { status: 'error', code: 'TOO_MANY_REQUESTS', message: 'Too Many Requests', retryAfter: 60 }
const host = '127.0.0.1'

async function listen(metadata, options) {
  const { root, clock } = rootOf(metadata)
  const app = await NestFactory.createMicroservice(root, { ...QUIET, ...options })
  onEnd(() => app.close())
  await app.listen()
  return { clock, spillway: app.get(Spillway) }
}

@Injectable()
class Sessions {
  @SentinelResource({ rules: [{ kind: 'rate', ...ONE }] }) check() {
    return true
  }
}

@Injectable()
class SessionGuard {
  constructor(@Inject(Sessions) private sessions) {}
  canActivate() {
    return this.sessions.check()
  }
}

@Controller()
class Orders {
  @MessagePattern('free') free() {
    return 'ok'
  }
  @MessagePattern('price') @RateLimit(ONE) price() {
    return 'ok'
  }
  @MessagePattern('stock')
  @RateLimit({ ...ONE, by: 'body.sku', skip: (message) => message.body.sku === 'gift', fallback: (sku) => `no ${sku}` })
  stock(@Payload('sku') sku: string) {
    return sku
  }
  @MessagePattern('guarded') @UseGuards(SessionGuard) guarded() {
    return 'ok'
  }
}
const ORDERS = { controllers: [Orders], providers: [Sessions] }

describe('a microservice over TCP', () => {
  function clientOf(options) {
    const client = ClientProxyFactory.create(options)
    onEnd(() => client.close())
    return (pattern, data = {}) => lastValueFrom(client.send(pattern, data)).catch((error) => error)
  }

  async function start(options = {}) {
    const tcp = { transport: Transport.TCP, options: { host, port: await freePort() } }
    return { ...(await listen({ ...ORDERS, options }, tcp)), ask: clientOf(tcp) }
  }

  it('answers a refusal with an error that has a code and a wait', async () => {
    const { ask, clock } = await start()
    expect([await ask('price'), await ask('price')]).toEqual(['ok', REFUSED])
    await clock.advance('1m')
    expect(await ask('price')).toBe('ok')
  })

  it('counts by the payload, gives callbacks the message, and sends what the fallback gives', async () => {
    const { ask } = await start()
    const seen = []
    for (const sku of ['a', 'b', 'a', 'gift', 'gift']) seen.push(await ask('stock', { sku }))
    expect(seen).toEqual(['a', 'b', { ...REFUSED, body: 'no a' }, 'gift', 'gift'])
  })

  it('knows the address of its peer', async () => {
    const rules = [
      { kind: 'access', resource: 'rpc:Orders.free', by: 'ip', allow: ['127.0.0.0/8'] },
      { kind: 'access', resource: 'rpc:Orders.price', by: 'ip', deny: ['127.0.0.1'] },
    ]
    const { ask } = await start({ rules })
    expect([await ask('free'), await ask('price')]).toEqual([
      'ok',
      { status: 'error', code: 'FORBIDDEN', message: 'Forbidden' },
    ])
  })

  it('translates the refusal of a resource that a guard calls', async () => {
    const { ask } = await start()
    expect([await ask('guarded'), await ask('guarded')]).toEqual(['ok', REFUSED])
  })

  it.each([false, true])('counts each call once in a hybrid app (inheritAppConfig: %s)', async (inheritAppConfig) => {
    const tcp = { transport: Transport.TCP, options: { host, port: await freePort() } }
    await serve('express', {
      ...ORDERS,
      options: { rateLimit: { limit: 2, window: '1m' } },
      setUp: (app) => (app.connectMicroservice(tcp, { inheritAppConfig }), app.startAllMicroservices()),
    })
    const ask = clientOf(tcp)
    const seen = [await ask('price'), await ask('price'), await ask('free'), await ask('free')]
    expect(seen).toEqual(['ok', REFUSED, 'ok', REFUSED])
  })
})

describe('a microservice whose messages have no sender', () => {
  it('gives a decorated handler one budget, and leaves the others free of the module', async () => {
    const strategy = new (class extends Server {
      listen(ready) {
        ready()
      }
      close() {}
    })()
    await listen({ ...ORDERS, options: { rateLimit: ONE } }, { strategy })
    const ask = async (pattern) => {
      const result = await strategy.getHandlerByPattern(pattern)({}, {})
      return isObservable(result) ? lastValueFrom(result).catch((error) => error) : result
    }
    const seen = [await ask('free'), await ask('free'), await ask('price'), await ask('price')]
    expect(seen).toEqual(['ok', 'ok', 'ok', REFUSED])
  })
})

describe('a microservice over gRPC', () => {
  const protoPath = join(__dirname, 'support/shop.proto')
  let feeds

  @Controller()
  class Shop {
    @GrpcMethod() @RateLimit(ONE) price(request) {
      return request
    }
    @GrpcMethod() @RateLimit({ ...ONE, by: 'header.x-key' }) keyed(request) {
      return request
    }
    @GrpcMethod() fragile({ text }) {
      throw new RpcException({ code: status[text], message: text })
    }
    @GrpcMethod() watch() {
      feeds.push(new Subject())
      return feeds.at(-1)
    }
    @GrpcStreamMethod() @RateLimit(ONE) upload(texts) {
      return texts.pipe(reduce((all, { text }) => ({ text: all.text + text })))
    }
  }

  async function start(rules = []) {
    feeds = []
    const url = `${host}:${await freePort()}`
    const { spillway } = await listen(
      { controllers: [Shop], options: { rules } },
      { transport: Transport.GRPC, options: { url, package: 'shop', protoPath } },
    )
    const { shop } = loadPackageDefinition(loadSync(protoPath))
    const client = new shop.Shop(url, credentials.createInsecure(), { 'grpc.enable_http_proxy': 0 })
    onEnd(() => client.close())
    const ask = (method, text = 'ok', headers = {}) =>
      new Promise((resolve) =>
        client[method]({ text }, Metadata.fromHttp2Headers(headers), (error, reply) => resolve(error ?? reply.text)),
      )
    return { client, ask, spillway }
  }

  it('refuses with RESOURCE_EXHAUSTED, and says when to retry', async () => {
    const { ask } = await start([{ kind: 'access', resource: '*', by: 'ip', allow: [host] }])
    expect(await ask('price')).toBe('ok')
    const error = await ask('price')
    expect(error).toMatchObject({ code: status.RESOURCE_EXHAUSTED, details: 'Too Many Requests' })
    expect(error.metadata.get('grpc-retry-pushback-ms')).toEqual(['60000'])
  })

  it('takes a call out of its queue when the client cancels it', async () => {
    const { ask, client, spillway } = await start([{ kind: 'rate', resource: '*', ...ONE, algorithm: 'leaky-bucket' }])
    await ask('price')
    const call = client.keyed({}, () => {})
    await until(() => waiting(spillway) === 1)
    call.cancel()
    await until(() => waiting(spillway) === 0)
  })

  it('counts by metadata', async () => {
    const { ask } = await start()
    const seen = []
    for (const key of ['a', 'b', 'a']) seen.push(await ask('keyed', 'ok', { 'x-key': key }))
    expect(seen).toEqual(['ok', 'ok', expect.objectContaining({ code: status.RESOURCE_EXHAUSTED })])
  })

  it("opens a breaker on the server's faults alone, and then answers UNAVAILABLE", async () => {
    const { ask } = await start([{ kind: 'breaker', resource: 'rpc:Shop.fragile', maxErrors: 0, minCalls: 1 }])
    const codes = []
    for (const text of ['NOT_FOUND', 'INTERNAL', 'NOT_FOUND']) codes.push(status[(await ask('fragile', text)).code])
    expect(codes).toEqual(['NOT_FOUND', 'INTERNAL', 'UNAVAILABLE'])
  })

  it('holds a place for a stream until its client cancels it', async () => {
    const { client } = await start([{ kind: 'concurrency', resource: 'rpc:Shop.watch', limit: 1 }])
    const watch = () => client.watch({}).on('error', () => {})
    const first = watch()
    await until(() => feeds[0]?.observed)
    expect((await once(watch(), 'error'))[0].code).toBe(status.RESOURCE_EXHAUSTED)
    first.cancel()
    await until(() => !feeds[0].observed)
    watch()
    await until(() => feeds[1]?.observed)
    feeds[1].complete()
  })

  it("counts a client's stream as one call, and loses none of it", async () => {
    const { client } = await start()
    const upload = () =>
      new Promise((resolve) => {
        const stream = client.upload((error, reply) => resolve(error?.code ?? reply.text))
        stream.write({ text: 'first' })
        stream.end({ text: 'last' })
      })
    expect([await upload(), await upload()]).toEqual(['firstlast', status.RESOURCE_EXHAUSTED])
  })
})
