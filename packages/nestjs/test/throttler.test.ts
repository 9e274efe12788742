import { once } from 'node:events'
import { ThrottlerStorageRedisService } from '@nest-lab/throttler-storage-redis'
import { ApolloDriver } from '@nestjs/apollo'
import { Catch, Controller, Get, Inject, Injectable, UseFilters, UseGuards } from '@nestjs/common'
import { APP_GUARD, NestFactory } from '@nestjs/core'
import { GqlExecutionContext, GraphQLModule, Query, Resolver } from '@nestjs/graphql'
import { IoAdapter } from '@nestjs/platform-socket.io'
import { SkipThrottle, Throttle, ThrottlerException, ThrottlerGuard, ThrottlerModule } from '@nestjs/throttler'
import { SubscribeMessage, WebSocketGateway } from '@nestjs/websockets'
import { BlockedException, RateLimit, SkipRateLimit, SpillwayModule } from '@spillway/nestjs'
import { io } from 'socket.io-client'
import supertest from 'supertest'
import { from, QUIET as NO_LOG, RESTART, seenIn, statusOnly, testGuide } from '../../../test/migration/guide'
import { adapterOf, moduleOf, onEnd, PLATFORMS, QUIET } from './support/app'

const none = () => undefined

@Injectable()
class Accounts {
  isStaff = (request) => request.query.staff !== undefined
}

async function start(
  platform,
  module,
  providers,
  { onClass = none, onOwn = none, onGateway = none, graphql, trustsProxy = true },
) {
  @Controller()
  @onClass
  class Shop {
    @Get() list() {}
    @Get('other') other() {}
    @Get('own') @onOwn own() {}
  }
  @Resolver()
  class Prices {
    @Query(() => String, { nullable: true }) price() {
      return 'ok'
    }
  }
  @WebSocketGateway()
  @onGateway
  class Chat {
    @SubscribeMessage('say') say() {
      return { event: 'reply' }
    }
  }
  const context = (first, reply) => (reply ? { req: first, res: reply } : first)
  const apollo = { driver: ApolloDriver, autoSchemaFile: true, stopOnTerminationSignals: false, context }
  const root = moduleOf({
    imports: [module, ...(graphql ? [GraphQLModule.forRoot(apollo)] : [])],
    controllers: [Shop],
    providers: [Accounts, Chat, ...(graphql ? [Prices] : []), ...providers],
  })
  const app = await NestFactory.create(root, adapterOf(platform, trustsProxy && 'loopback'), {
    ...QUIET,
    forceCloseConnections: true,
  })
  onEnd(() => app.close())
  await app.useWebSocketAdapter(new IoAdapter(app)).listen(0, '127.0.0.1')
  const url = await app.getUrl()

  return async (step) => {
    if (step === MESSAGE) {
      const socket = io(url, { transports: ['websocket'], forceNew: true }).emit('say')
      const heard = Promise.race(['reply', 'exception'].map((event) => once(socket, event).then(() => event)))
      return { status: await heard.finally(() => socket.close()) }
    }
    const request =
      step === FIELD
        ? supertest(url).post('/graphql').send({ query: '{ price }' })
        : supertest(url).get(step.path ?? step)
    const { status, headers, body } = await request.set(step.headers ?? {})
    return seenIn(status, headers, step === FIELD ? body.data : body)
  }
}

const [FIELD, MESSAGE] = [Symbol('field'), Symbol('message')]
const THREE = ['/', '/', '/']
const OWN = ['/own', '/own', '/own', '/own']
const LIMIT = { window: '1m', limit: 2, banFor: '1m', by: ['ip', 'resource'] }
const TWO_THROTTLERS = {
  peer: {
    throttlers: [
      { name: 'short', ttl: 1_000, limit: 1 },
      { name: 'long', ttl: 60_000, limit: 2 },
    ],
  },
  ours: {
    rateLimit: [
      { ...LIMIT, name: 'short', window: '1s', banFor: '1s', limit: 1 },
      { ...LIMIT, name: 'long' },
    ],
  },
}
const refusal = (message) => () => ({ statusCode: 429, message })
const keyOf = (request, context) => `${request.query.key} ${context.getHandler().name}`
/** A throttler's reset goes by a timer that a refused request may start. */
const withoutReset = (seen) => (delete seen.headers['x-ratelimit-reset'], seen)
const isOwn = (context) => context.getHandler().name === 'own'

function filterFor(type) {
  @Catch(type)
  class Filter {
    catch(exception, host) {
      host.switchToHttp().getResponse().status(exception.getStatus()).send({ caught: true })
    }
  }
  return UseFilters(Filter)
}

class StaffGuard extends ThrottlerGuard {
  @Inject(Accounts) accounts
  shouldSkip = async (context) => this.accounts.isStaff(context.switchToHttp().getRequest())
}

class ProxyGuard extends ThrottlerGuard {
  getTracker = async (request) => request.headers['x-forwarded-for']
}

class GraphqlGuard extends ThrottlerGuard {
  getRequestResponse = (context) => GqlExecutionContext.create(context).getContext()
}

class SocketGuard extends ThrottlerGuard {
  getRequestResponse = (context) => ({ req: { ip: context.switchToWs().getClient().handshake.address }, res: {} })
}

describe.each(PLATFORMS)('on %s', (platform) => {
  const sides = {
    peer({ limit, guard = ThrottlerGuard, app = {}, ...options } = {}) {
      const module = ThrottlerModule.forRoot({ throttlers: [{ ttl: 60_000, limit: 2, ...limit }], ...options })
      return start(platform, module, guard ? [{ provide: APP_GUARD, useClass: guard }] : [], app)
    },
    ours({ limit, app = {}, ...options } = {}, clock) {
      const example = {
        rateLimit: { name: 'default', ...LIMIT, ...limit },
        headers: 'throttler',
        ipv6Prefix: 64,
        fallback: refusal('ThrottlerException: Too Many Requests'),
      }
      return start(platform, SpillwayModule.forRoot({ ...example, clock, logger: NO_LOG, ...options }), [], app)
    },
  }

  testGuide('@nestjs/throttler', sides, {
    'the example': {
      steps: [
        '/',
        30_000,
        '/',
        '/',
        '/other',
        ...['1::1', '1::2', '2::1'].map((end) => from(`2001:db8:0:${end}`)),
        59_000,
        '/',
        1_000,
        ...THREE,
      ],
      compare: withoutReset,
    },
    'ttl: 5000': {
      peer: { limit: { ttl: 5_000 } },
      ours: { limit: { window: '5s', banFor: '5s' } },
      steps: [...THREE, 5_000, '/'],
    },
    'blockDuration: 120000': {
      peer: { limit: { blockDuration: 120_000 } },
      ours: { limit: { banFor: '2m' } },
      steps: [...THREE, 119_000, '/', 1_000, '/'],
      compare: withoutReset,
    },
    'blockDuration: 0': {
      peer: { limit: { blockDuration: 0 } },
      ours: { limit: { banFor: undefined } },
      steps: ['/', '/', 30_000, '/', 30_000, '/'],
    },
    'Several named throttlers': { ...TWO_THROTTLERS, steps: ['/', '/', 1_000, '/', 61_000, '/other'] },
    'limit or ttl as a function': {
      peer: { limit: { limit: (context) => (isOwn(context) ? 3 : 1) } },
      ours: {
        limit: {
          limit: undefined,
          window: undefined,
          limits: (req, res, context) => ({ limit: isOwn(context) ? 3 : 1, window: '1m' }),
        },
      },
      steps: ['/', '/', ...OWN],
    },
    '@Throttle({ default: { limit: 3 } })': {
      peer: { app: { onOwn: Throttle({ default: { limit: 3 } }) } },
      ours: { app: { onOwn: RateLimit('default', { limit: 3 }) } },
      steps: [...OWN, ...THREE],
    },
    '@SkipThrottle()': {
      peer: { app: { onOwn: SkipThrottle() } },
      ours: { app: { onOwn: SkipRateLimit('default') } },
      steps: [...OWN, ...THREE],
    },
    '@SkipThrottle({ short: true })': {
      peer: { ...TWO_THROTTLERS.peer, app: { onOwn: SkipThrottle({ short: true }) } },
      ours: { ...TWO_THROTTLERS.ours, app: { onOwn: SkipRateLimit('short') } },
      steps: OWN,
    },
    '@SkipThrottle({ default: false })': {
      peer: { app: { onClass: SkipThrottle(), onOwn: SkipThrottle({ default: false }) } },
      ours: { app: { onClass: SkipRateLimit('default'), onOwn: RateLimit('default') } },
      steps: [...THREE, ...OWN],
    },
    '@UseGuards(ThrottlerGuard), and no APP_GUARD': {
      peer: { guard: null, app: { onOwn: UseGuards(ThrottlerGuard) } },
      ours: { rateLimit: undefined, named: { default: LIMIT }, app: { onOwn: RateLimit('default') } },
      steps: [...THREE, ...OWN],
    },
    'getTracker(req, context)': {
      peer: { getTracker: keyOf },
      ours: { limit: { by: [(req, res, context) => keyOf(req, context), 'resource'] } },
      steps: ['a', 'a', 'b', 'a', 'b'].map((key) => `/?key=${key}`),
    },
    'generateKey, for one budget': {
      peer: { generateKey: (context, tracker) => tracker },
      ours: { limit: { by: 'ip' } },
      steps: ['/', '/other', '/own'],
    },
    'A subclass that injects a provider': {
      peer: { guard: StaffGuard },
      ours: { limit: { skip: (req, res, context) => context.get(Accounts).isStaff(req) } },
      steps: [...THREE, '/?staff'],
    },
    'A subclass for a proxy': {
      peer: { guard: ProxyGuard, app: { trustsProxy: false } },
      ours: { proxies: 1, app: { trustsProxy: false } },
      steps: [7, 7, 8, 7].map((end) => from(`203.0.113.${end}`)),
      isLikeExample: true,
    },
    'A subclass for GraphQL': {
      peer: { guard: GraphqlGuard, app: { graphql: true } },
      ours: { app: { graphql: true } },
      steps: [FIELD, FIELD, FIELD],
    },
    'A subclass for WebSockets': {
      peer: { guard: null, app: { onGateway: UseGuards(SocketGuard) } },
      steps: [MESSAGE, MESSAGE, MESSAGE],
      isLikeExample: true,
    },
    'skipIf(context)': {
      peer: { skipIf: isOwn },
      ours: { limit: { skip: (req, res, context) => isOwn(context) } },
      steps: [...OWN, ...THREE],
    },
    'ignoreUserAgents: [pattern]': {
      peer: { ignoreUserAgents: [/bot/] },
      ours: { limit: { skip: (req) => /bot/.test(req.headers['user-agent']) } },
      steps: [...THREE, { path: '/', headers: { 'user-agent': 'a bot' } }],
    },
    ipv6SubnetPrefix: {
      peer: { ipv6SubnetPrefix: 48 },
      ours: { ipv6Prefix: 48 },
      steps: [1, 2, 3].map((part) => from(`2001:db8:0:${part}::1`)),
    },
    'setHeaders: false': {
      peer: { setHeaders: false },
      ours: { headers: false },
      steps: THREE,
      compare: ({ status, headers }) => [status, Object.keys(headers).filter((name) => name !== 'retry-after')],
    },
    errorMessage: { peer: { errorMessage: 'Slow down' }, ours: { fallback: refusal('Slow down') }, steps: THREE },
    'A filter for ThrottlerException': {
      peer: { app: { onClass: filterFor(ThrottlerException) } },
      ours: { fallback: undefined, app: { onClass: filterFor(BlockedException) } },
      steps: THREE,
    },
    storage: {
      redis: true,
      peer: ({ client }) => ({ storage: new ThrottlerStorageRedisService(client) }),
      ours: ({ store }) => ({ store: store() }),
      steps: ['/', RESTART, '/', '/'],
      compare: statusOnly,
    },
  })
})
