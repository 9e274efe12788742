import { ApolloDriver } from '@nestjs/apollo'
import { UnauthorizedException, UseGuards } from '@nestjs/common'
import {
  Args,
  Field,
  GraphQLModule,
  Info,
  ObjectType,
  Query,
  ResolveField,
  Resolver,
  Subscription,
} from '@nestjs/graphql'
import { MemoryStore } from '@spillway/core'
import { RateLimit, SentinelResource, settle } from '@spillway/nestjs'
import { createClient } from 'graphql-ws'
import WebSocket from 'ws'
import { onEnd, PLATFORMS, serve, until, waiting } from './support/app'

const ONE = { limit: 1, window: '1m' } as const
const TWO = { limit: 2, window: '1m' } as const
const TEXT = [() => String, { nullable: true }] as const
const REFUSED = { message: 'Too Many Requests', extensions: { code: 'TOO_MANY_REQUESTS', retryAfter: 60 } }

const auth = {
  canActivate(context) {
    const { req } = context.getArgByIndex(2)
    if (req.headers.authorization === 'wrong') throw new UnauthorizedException()
    req.user = { id: req.headers.authorization }
    return true
  },
}

@Resolver()
class Shop {
  @Query(...TEXT) free() {
    return 'ok'
  }
  @Query(...TEXT) @RateLimit(TWO) price() {
    return 'ok'
  }
  @Query(...TEXT) @UseGuards(auth) @RateLimit({ ...ONE, by: 'user.id' }) mine() {
    return 'ok'
  }
  @Query(...TEXT) @UseGuards(auth) me() {
    return 'ok'
  }
  @Query(...TEXT)
  @RateLimit({ ...ONE, by: 'body.sku', fallback: (sku) => `${sku} is busy` })
  stock(@Args('sku') sku: string) {
    return sku
  }
  @Query(...TEXT)
  @SentinelResource({ rules: [{ kind: 'rate', ...ONE }] })
  nested() {
    return 'ok'
  }
  @Subscription(...TEXT) @RateLimit(ONE) async *ticks() {
    yield { ticks: 'tick' }
  }
}

@ObjectType()
class Item {
  @Field(...TEXT) review: string
}

@Resolver(() => Item)
class Items {
  @Query(() => [Item]) items() {
    return [{}, {}, {}]
  }
  @ResolveField(...TEXT) @RateLimit(TWO) review() {
    return 'good'
  }
}

describe.each(PLATFORMS)('GraphQL on %s', (platform) => {
  async function start({ graphql = {}, providers = [Shop], ...more } = {}) {
    const module = GraphQLModule.forRoot({
      driver: ApolloDriver,
      autoSchemaFile: true,
      allowBatchedHttpRequests: true,
      includeStacktraceInErrorResponses: false,
      stopOnTerminationSignals: false,
      ...graphql,
    })
    const served = await serve(platform, { imports: [module], providers, ...more })
    const ask = async (query, user = 'ann') =>
      (await served.http.post('/graphql').set('authorization', user).send({ query })).body
    return { ...served, ask }
  }

  it('tells of each limit once in the headers, however many fields meet it', async () => {
    const rules = [{ kind: 'rate', name: 'route', resource: '/graphql', by: 'ip', limit: 9, window: '1m' }]
    const { http } = await start({ options: { rules, rateLimit: { limit: 5, window: '1m' } } })
    const { headers } = await http.post('/graphql').send({ query: '{ a: price b: price c: price }' })
    expect([headers.ratelimit, headers['retry-after']]).toEqual([
      '"route";r=8;t=60, "app";r=3;t=60, "Shop.price";r=0;t=60',
      '60',
    ])
  })

  it('counts each alias, and refuses the field with a code and a wait', async () => {
    const { ask } = await start()
    expect(await ask('{ a: price b: price c: price free }')).toMatchObject({
      data: { a: 'ok', b: 'ok', c: null, free: 'ok' },
      errors: [{ ...REFUSED, path: ['c'] }],
    })
  })

  it('settles a field by its info, and says that a quota is spent', async () => {
    @Resolver()
    class Chat {
      @Query(...TEXT)
      @RateLimit({ name: 'daily', unit: 'tokens', limit: 100, period: 'day' })
      async chat(@Info() info) {
        await settle(info, { tokens: 60 })
        return 'ok'
      }
    }
    const { ask } = await start({ providers: [Chat], options: { store: new MemoryStore() } })
    expect(await ask('{ a: chat b: chat }')).toEqual({ data: { a: 'ok', b: 'ok' } })
    const extensions = { code: 'QUOTA_EXCEEDED', policy: 'daily', resetsAt: expect.stringMatching(/T00:00:00.000Z$/) }
    expect(await ask('{ chat }')).toMatchObject({ errors: [{ message: 'Quota Exceeded', extensions }] })
  })

  it('counts each operation of a batch against the module, and the request no more', async () => {
    const { http } = await start({ options: { rateLimit: TWO } })
    const { body } = await http.post('/graphql').send(Array(3).fill({ query: '{ free }' }))
    expect(body.map(({ data }) => data.free)).toEqual(['ok', 'ok', null])
  })

  it('counts by the user that a guard has set', async () => {
    const { ask } = await start()
    const mine = async (user) => (await ask('{ mine }', user)).data.mine
    expect([await mine('ann'), await mine('bob'), await mine('ann')]).toEqual(['ok', 'ok', null])
  })

  it('counts by an argument, and sends what the fallback gives', async () => {
    const { ask } = await start()
    expect(await ask('{ a: stock(sku: "a") b: stock(sku: "b") c: stock(sku: "a") }')).toMatchObject({
      data: { a: 'a', b: 'b', c: null },
      errors: [{ extensions: { code: 'TOO_MANY_REQUESTS', body: 'a is busy' } }],
    })
  })

  it('applies rules by resolver, and user rules on the route once for each request', async () => {
    const rules = [
      { kind: 'rate', resource: 'graphql:Shop.free', ...ONE },
      { kind: 'rate', resource: 'POST /graphql', by: 'user.id', ...ONE },
    ]
    const { ask } = await start({ options: { rules } })
    expect((await ask('{ a: free b: free }')).data).toEqual({ a: 'ok', b: null })
    expect((await ask('{ a: me b: me }')).data).toEqual({ a: 'ok', b: 'ok' })
    expect((await ask('{ me }')).errors).toMatchObject([REFUSED])
    expect((await ask('{ me }', 'bob')).data).toEqual({ me: 'ok' })
  })

  it('takes a field out of its queue when the client hangs up', async () => {
    const { ask, http, spillway } = await start({ options: { rateLimit: { ...ONE, algorithm: 'leaky-bucket' } } })
    await ask('{ free }')
    const request = http.post('/graphql').send({ query: '{ free }' })
    request.end(() => {})
    await until(() => waiting(spillway) === 1)
    request.abort()
    await until(() => waiting(spillway) === 0)
  })

  it('translates the refusal of a resource', async () => {
    const { ask } = await start()
    expect((await ask('{ a: nested b: nested }')).errors).toMatchObject([REFUSED])
  })

  it('limits subscriptions by the client behind the proxy', async () => {
    const { port } = await start({ graphql: { subscriptions: { 'graphql-ws': true } }, trustProxy: 'loopback' })
    const subscribeFrom = async (address) => {
      const webSocketImpl = class extends WebSocket {
        constructor(url, protocol) {
          super(url, protocol, { headers: { 'x-forwarded-for': address } })
        }
      }
      const client = createClient({ url: `ws://127.0.0.1:${port}/graphql`, webSocketImpl, retryAttempts: 0 })
      onEnd(() => client.dispose())
      return client
        .iterate({ query: 'subscription { ticks }' })
        .next()
        .then(
          ({ value }) => value,
          (errors) => ({ errors }),
        )
    }
    expect(await subscribeFrom('192.0.2.1')).toEqual({ data: { ticks: 'tick' } })
    expect(await subscribeFrom('192.0.2.2')).toEqual({ data: { ticks: 'tick' } })
    expect(await subscribeFrom('192.0.2.1')).toMatchObject({ errors: [REFUSED] })
  })

  it('limits a field resolver for each item, or stops start-up if Nest would not run it', async () => {
    await expect(start({ providers: [Items] })).rejects.toThrow(/Items\.review.*fieldResolverEnhancers/)
    const graphql = { fieldResolverEnhancers: ['guards', 'interceptors'] }
    const { ask } = await start({ providers: [Items], graphql, options: { rateLimit: ONE } })
    expect((await ask('{ items { review } }')).data.items.map(({ review }) => review)).toEqual(['good', 'good', null])
  })
})
