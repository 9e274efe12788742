// Named limits, the module's fallback, the context of callbacks, and what other Nest packages see.
import {
  Catch,
  Controller,
  Get,
  HttpCode,
  HttpException,
  Inject,
  Injectable,
  Post,
  Scope,
  SetMetadata,
  UseFilters,
} from '@nestjs/common'
import { REQUEST, Reflector } from '@nestjs/core'
import { ApiOkResponse, ApiTooManyRequestsResponse, DocumentBuilder, SwaggerModule } from '@nestjs/swagger'
import { Test } from '@nestjs/testing'
import { MemoryStore } from '@spillway/core'
import { RateLimit, SentinelResource, SkipRateLimit } from '@spillway/nestjs'
import { context, PLATFORMS, serve } from './support/app'

const ONE = { limit: 1, window: '1m' } as const
const TWO = { limit: 2, window: '1m' } as const

describe.each(PLATFORMS)('on %s', (platform) => {
  it('shares a named limit among the handlers that opt in, and lets a rule override it', async () => {
    @Controller()
    class Accounts {
      @Get('login') @RateLimit('login') login() {}
      @Get('reset') @RateLimit('login') reset() {}
      @Get('signup') @RateLimit('login', { limit: 1 }) signup() {}
      @Get('free') free() {}
    }
    const { statuses, spillway } = await serve(platform, {
      controllers: [Accounts],
      options: { named: { login: TWO } },
    })
    expect(await statuses('/login', '/reset', '/login', '/signup', '/signup', '/free', '/missing')).toEqual([
      200, 200, 429, 200, 429, 200, 404,
    ])
    spillway.setRules([{ kind: 'rate', name: 'login', resource: 'login', limit: 3, window: '1m' }])
    expect(await statuses('/reset', '/reset')).toEqual([200, 429])
  })

  it('lets a changed copy say in another way what is limited', async () => {
    @Controller()
    class Reports {
      @Get('list') @RateLimit('plain', { limits: () => ONE }) list() {}
      @Get('period') @RateLimit('plain', { limit: 1, period: 'month' }) period() {}
      @Get('one') @RateLimit('listed', ONE) one() {}
      @Get('slots') @RateLimit('plain', { concurrency: 1 }) slots() {}
    }
    const named = { plain: TWO, listed: { limits: () => TWO } }
    const { statuses } = await serve(platform, { controllers: [Reports], options: { named, store: new MemoryStore() } })
    for (const path of ['/list', '/period', '/one']) expect(await statuses(path, path)).toEqual([200, 429])
    expect(await statuses('/slots', '/slots', '/slots')).toEqual([200, 200, 200])
  })

  it('skips only the limits that it names, of the module and of the class', async () => {
    @Controller()
    @RateLimit({ ...ONE, name: 'class', by: 'resource' })
    class Shop {
      @Get('a') @SkipRateLimit('app', 'class') a() {}
      @Get('b') @SkipRateLimit('app', 'burst') b() {}
    }
    const rateLimit = [
      { ...ONE, limit: 0 },
      { ...TWO, name: 'burst' },
    ]
    const { statuses } = await serve(platform, { controllers: [Shop], options: { rateLimit } })
    expect(await statuses('/a', '/a', '/a', '/b', '/b')).toEqual([200, 200, 429, 200, 429])
  })

  it(`answers with the module's fallback whatever has none of its own, past the app's filters`, async () => {
    @Catch()
    class Filter {
      catch = (_exception, host) => host.switchToHttp().getResponse().status(418).send()
    }
    @Controller()
    class Shop {
      @Get('limited') @UseFilters(Filter) @RateLimit({ ...ONE, limit: 0, name: 'limited' }) limited() {}
      @Get('own') @RateLimit({ ...ONE, limit: 0, fallback: () => ({ own: true }) }) own() {}
      @Get('inner') @SentinelResource({ rules: [{ kind: 'rate', name: 'inner', ...ONE, limit: 0 }] }) inner() {}
    }
    const rules = [
      { kind: 'access', name: 'closed', resource: '/closed', allow: ['staff'] },
      { kind: 'system', name: 'shed', maxConcurrency: 0, exempt: ['/limited', '/own', '/inner', '/closed'] },
    ]
    const fallback = async ({ block }, context) => ({ rule: block.rule, handler: context.getHandler().name })
    const { http, spillway } = await serve(platform, { controllers: [Shop], options: { rules, fallback } })
    await http.get('/limited').expect(429, { rule: 'limited', handler: 'limited' })
    await http.get('/own').expect(429, { own: true })
    await http.get('/inner').expect(429, { rule: 'inner', handler: 'inner' })
    await http.get('/closed').expect(403, { rule: 'closed', handler: 'noHandler' })
    await http.get('/other').expect(503, { rule: 'shed', handler: 'noHandler' }).expect('retry-after', '1')
    expect(spillway.snapshot().resources.filter(({ inFlight }) => inFlight > 0)).toEqual([])
  })

  it(`lets the module's fallback throw, and calls it once for a refusal that it throws on`, async () => {
    const fallback = jest.fn((exception, context) => {
      throw context.switchToHttp().getRequest().query.own ? new HttpException('Slow down', 420) : exception
    })
    @Controller()
    class Shop {
      @Get() list() {}
    }
    const { statuses } = await serve(platform, {
      controllers: [Shop],
      options: { rateLimit: { ...ONE, limit: 0 }, fallback },
    })
    expect(await statuses('/?own=1', '/', '/missing?own=1', '/missing')).toEqual([420, 429, 420, 429])
    expect(fallback).toHaveBeenCalledTimes(4)
  })

  it('gives callbacks the context and the providers, where there is no handler too', async () => {
    @Injectable({ scope: Scope.REQUEST })
    class Tenant {
      constructor(@Inject(REQUEST) readonly request) {}
    }
    @Controller()
    class Shop {
      @Get() list() {}
      @Get('free') @SetMetadata('free', true) free() {}
    }
    const skip = (_req, _res, context) =>
      context.get(Reflector).getAllAndOverride('free', [context.getHandler(), context.getClass()])
    const by = async (_req, _res, context) => (await context.resolve(Tenant)).request.query.tenant
    const failed = jest.fn((_req, res, context) => context.switchToHttp().getResponse() === res)
    const options = {
      rateLimit: [
        { ...ONE, by, skip, count: 'failures', failed },
        { ...ONE, limit: 9, skip },
      ],
      protect: { skip },
    }
    const { statuses } = await serve(platform, { controllers: [Shop], providers: [Tenant], options })
    expect(await statuses('/?tenant=a', '/?tenant=b', '/?tenant=a', '/free?tenant=a', '/missing')).toEqual([
      200, 200, 429, 200, 404,
    ])
  })

  it('lifts every limit with enabled: false, keeps access rules, and says so once', async () => {
    const none = { ...ONE, limit: 0 }
    @Controller()
    class Shop {
      @Get() @RateLimit(none) @SentinelResource({ rules: [{ kind: 'rate', ...none }] }) list() {}
    }
    const rules = [
      { kind: 'rate', resource: '/*', ...none },
      { kind: 'access', resource: '/closed', allow: ['staff'] },
    ]
    const options = { enabled: 'false', rateLimit: none, rules }
    const { statuses, logged, spillway } = await serve(platform, { controllers: [Shop], options })
    expect([await statuses('/', '/closed'), await spillway.peek('127.0.0.1')]).toEqual([[200, 403], []])
    expect(logged).toEqual([expect.stringContaining('WARN_SPILLWAY_DISABLED')])
  })

  it(`has statusCode and message in the exception's response`, async () => {
    @Catch(HttpException)
    class Filter {
      catch = (exception, host) => host.switchToHttp().getResponse().send(exception.getResponse())
    }
    @Controller()
    class Shop {
      @Get() @UseFilters(Filter) @RateLimit({ ...ONE, limit: 0 }) list() {}
    }
    const { http } = await serve(platform, { controllers: [Shop] })
    expect((await http.get('/')).body).toMatchObject({
      statusCode: 429,
      message: 'Too Many Requests',
      title: 'Too Many Requests',
    })
  })

  it('passes rest arguments to a fallback', async () => {
    @Controller()
    class Shop {
      @Get()
      @RateLimit({
        ...ONE,
        limit: 0,
        fallback: (...args) => ({ url: args[0].url, isLast: 'block' in args.at(-1), count: args.length }),
      })
      list(...args) {
        return args.length
      }
    }
    const { http } = await serve(platform, { controllers: [Shop] })
    await http.get('/').expect(429, { url: '/', isLast: true, count: 4 })
  })
})

it('passes rest arguments to the fallback of a resource, however many it declares', async () => {
  const rules = [{ kind: 'rate', ...ONE, limit: 0 }] as const
  @Injectable()
  class Sums {
    @SentinelResource({ rules, fallback: (label, a, b) => [label, a, b] }) some(label: string, ...numbers: number[]) {
      return [label, numbers]
    }
    @SentinelResource({ rules, fallback: (...args) => args.length }) all(...numbers: number[]) {
      return numbers.length
    }
  }
  const sums = (await context({ providers: [Sums] })).app.get(Sums)
  expect([sums.some('x', 1, 2, 3), sums.all(), sums.all(1, 2)]).toEqual([['x', 1, 2], 1, 3])
})

it.each([
  [RateLimit('logn'), /@RateLimit on Shop.list.*no limit is named 'logn'. Use one of 'app', 'login'/s],
  [SkipRateLimit('app', 'brust'), /@SkipRateLimit on Shop.list.*'brust'/s],
  [SkipRateLimit({ app: true }), /no limit is named { app: true }/],
  [RateLimit('login', { ttl: 5 }), /ttl.*Use window/],
])('stops start-up for a wrong name or change (%#)', async (decorator, message) => {
  @Controller()
  class Shop {
    @Get() @decorator list() {}
  }
  await expect(
    serve('express', { controllers: [Shop], options: { rateLimit: ONE, named: { login: ONE } } }),
  ).rejects.toThrow(message)
})

it('lists a 429 in Swagger for limited routes, and keeps their other responses', async () => {
  @Controller('mixed')
  class Mixed {
    @Post('created') created() {}
    @Post('accepted') @HttpCode(202) accepted() {}
    @Get('own') @ApiOkResponse() @ApiTooManyRequestsResponse({ description: 'Ours' }) own() {}
    @Get('free') @SkipRateLimit() free() {}
    @Get('dry') @RateLimit('app', { dryRun: true }) dry() {}
  }
  @Controller('whole')
  class Whole {
    @Get() list() {}
  }
  const { app } = await serve('express', {
    controllers: [Mixed, Whole],
    options: { rateLimit: { ...ONE, name: 'app' } },
  })
  const { paths } = SwaggerModule.createDocument(app, new DocumentBuilder().build())
  const statuses = Object.entries(paths).map(([path, item]) => [
    path,
    Object.keys(Object.values(item)[0].responses).join(),
  ])
  expect(Object.fromEntries(statuses)).toEqual({
    '/mixed/created': '201,429',
    '/mixed/accepted': '202,429',
    '/mixed/own': '200,429',
    '/mixed/free': '200',
    '/mixed/dry': '200',
    '/whole': '200,429',
  })
  expect(paths['/mixed/own'].get.responses[429].description).toBe('Ours')
  expect(paths['/whole'].get.responses[429].headers).toHaveProperty('Retry-After')
})

const deepMock = () => new Proxy(() => deepMock(), { get: (_, name) => (name === 'then' ? undefined : deepMock()) })

it.each([
  ['an empty object', () => ({})],
  ['mocks of classes alone', (token) => typeof token === 'function' && {}],
  ['a mock of everything', deepMock],
])('runs decorated methods unlimited in a test whose useMocker gives %s', async (_, mocker) => {
  @Controller()
  class Shop {
    @Get() @RateLimit(ONE) @SentinelResource({ rules: [{ kind: 'rate', ...ONE }] }) list() {
      return 'ok'
    }
  }
  await serve('express', { controllers: [Shop] })
  const module = await Test.createTestingModule({ controllers: [Shop] })
    .useMocker(mocker)
    .compile()
  expect([module.get(Shop).list(), module.get(Shop).list()]).toEqual(['ok', 'ok'])
})
