import {
  Catch,
  Controller,
  createParamDecorator,
  Get,
  HttpException,
  Inject,
  Next,
  Param,
  ParseIntPipe,
  Post,
  Res,
  Scope,
  UnauthorizedException,
  UseGuards,
} from '@nestjs/common'
import { APP_FILTER, APP_GUARD, REQUEST } from '@nestjs/core'
import { ApiOperation, ApiQuery, DocumentBuilder, SwaggerModule } from '@nestjs/swagger'
import { MemoryStore, ManualClock } from '@spillway/core'
import { BlockedException, RateLimit, SentinelResource, SkipRateLimit } from '@spillway/nestjs'
import { AuthGuard, moduleOf, PLATFORMS, serve } from './support/app'

const ONE = { limit: 1, window: '1m' } as const
const TWO = { limit: 2, window: '1m' } as const

@Controller()
class Plain {
  @Get('a') a() {}
  @Get('b') b() {}
  @SkipRateLimit() @Get('health') health() {}
}

describe.each(PLATFORMS)('@RateLimit on %s', (platform) => {
  it('needs no guard beside it, and gives the same status, headers and body on each platform', async () => {
    @Controller()
    class Shop {
      @Get() @RateLimit(ONE) list() {}
    }
    const { http, clock } = await serve(platform, { controllers: [Shop] })
    await http
      .get('/')
      .expect(200)
      .expect('RateLimit-Policy', '"Shop.list";q=1;w=60')
      .expect('RateLimit', '"Shop.list";r=0;t=60')
    await clock.advance('20s')
    await http.get('/').expect('Retry-After', '40').expect('Content-Type', 'application/problem+json').expect(429, {
      type: 'about:blank',
      title: 'Too Many Requests',
      status: 429,
      detail: 'This request is over a limit.',
    })
    await clock.advance('40s')
    await http.get('/').expect(200)
  })

  it('gives a class one budget for all its handlers, and each subclass its own', async () => {
    @RateLimit(TWO)
    class Base {
      @Get('a') a() {}
      @Get('b') @RateLimit(ONE) b() {}
    }
    @Controller('x')
    class X extends Base {}
    @Controller('y')
    class Y extends Base {}
    const { statuses } = await serve(platform, { controllers: [X, Y] })
    expect(await statuses('/x/a', '/x/b', '/x/a')).toEqual([200, 200, 429])
    expect(await statuses('/y/b', '/y/b', '/y/a')).toEqual([200, 429, 200])
  })

  it('hands back what the rules, the module and the class charged when the method refuses', async () => {
    @Controller()
    @RateLimit(TWO)
    class Shop {
      @Get('a') @RateLimit({ ...ONE, by: 'user.id' }) a() {}
      @Get('b') b() {}
    }
    const options = { rateLimit: TWO, rules: [{ kind: 'rate', resource: '*', ...TWO }] }
    const { statuses } = await serve(platform, { controllers: [Shop], options })
    expect(await statuses('/a', '/a', '/a', '/a', '/b', '/b')).toEqual([200, 429, 429, 429, 200, 429])
  })

  it('tells a refused client what the earlier limits have left once they have handed back', async () => {
    @Controller()
    @RateLimit({ limit: 10, window: '1m', cost: 3 })
    class Shop {
      @Get('a') @RateLimit(ONE) a() {}
      @Get('never') @RateLimit({ ...ONE, limit: 0, afterGuards: true }) never() {}
    }
    const { http } = await serve(platform, { controllers: [Shop], options: { rateLimit: TWO } })
    await http
      .get('/never')
      .expect(429)
      .expect('RateLimit', /^"app";r=2;t=0, "Shop";r=10;t=0, "Shop.never";r=0;/)
    const left = '"app";r=1;t=60, "Shop";r=7;t=60, "Shop.a";r=0;t=60'
    await http.get('/a').expect(200).expect('RateLimit', left)
    await http.get('/a').expect(429).expect('RateLimit', left)
  })

  it('applies every repeated limit, under names that follow the order of the source', async () => {
    @Controller()
    class Shop {
      @Get() @RateLimit({ limit: 1, window: '1s' }) @RateLimit(TWO) list() {}
    }
    const { http, clock, statuses } = await serve(platform, { controllers: [Shop] })
    await http.get('/').expect('RateLimit-Policy', '"Shop.list";q=1;w=1, "Shop.list#2";q=2;w=60')
    await http.get('/').expect(429)
    await clock.advance('1s')
    await http.get('/').expect(200)
    await clock.advance('1s')
    expect(await statuses('/')).toEqual([429])
  })

  it('keeps apart the counts of two classes with one name', async () => {
    const controllerAt = (path) => {
      @Controller(path)
      class Users {
        @Get() @RateLimit(ONE) list() {}
      }
      return moduleOf({ controllers: [Users] })
    }
    const { statuses } = await serve(platform, { imports: [controllerAt('v1'), controllerAt('v2')] })
    expect(await statuses('/v1', '/v2', '/v1')).toEqual([200, 200, 429])
  })

  it('shares counts between instances through a store, and none without one', async () => {
    @Controller()
    class Shop {
      @Get() @RateLimit(ONE) list() {}
    }
    const memory = new MemoryStore(new ManualClock())
    const store = {
      take: async (charges) => memory.take(charges),
      settle: (...args) => memory.settle(...args),
      reset: (...args) => memory.reset(...args),
    }
    const seen = []
    for (const options of [{}, {}, { store }, { store }]) {
      seen.push(...(await (await serve(platform, { controllers: [Shop], options })).statuses('/')))
    }
    expect(seen).toEqual([200, 200, 200, 429])
  })

  it('can be changed live by its name', async () => {
    @Controller()
    class Shop {
      @Get() @RateLimit(ONE) list() {}
    }
    const { statuses, spillway } = await serve(platform, { controllers: [Shop] })
    expect(await statuses('/', '/')).toEqual([200, 429])
    spillway.setRules([{ kind: 'rate', name: 'Shop.list', resource: 'Shop.list', by: 'ip', ...TWO }])
    expect(await statuses('/', '/')).toEqual([200, 429])
  })

  it('never limits a skipped route, but still applies a limit that stands beside the skip', async () => {
    @Controller('free')
    @SkipRateLimit()
    class Free {
      @Get() all() {}
      @Get('own') @SkipRateLimit() @RateLimit(TWO) own() {}
    }
    const { statuses } = await serve(platform, { controllers: [Plain, Free], options: { rateLimit: ONE } })
    expect(await statuses('/a', '/b', '/health', '/health', '/free')).toEqual([200, 429, 200, 200, 200])
    expect(await statuses('/free/own', '/free/own', '/free/own')).toEqual([200, 200, 429])
  })

  it.each([undefined, 'api'])('counts missing paths against the module (prefix: %s)', async (prefix) => {
    const { statuses } = await serve(platform, {
      controllers: [Plain],
      options: { rateLimit: TWO },
      setUp: (app) => prefix && app.setGlobalPrefix(prefix),
    })
    expect(await statuses('/api/x', '/y', '/api/z', '/w')).toEqual([404, 404, 429, 429])
  })

  it('counts HEAD against a GET route', async () => {
    const { statuses, http } = await serve(platform, { controllers: [Plain], options: { rateLimit: TWO } })
    expect(await statuses('/a', () => http.head('/a'), '/a')).toEqual([200, 200, 429])
  })

  describe('beside an authentication guard', () => {
    const limits = [
      { limit: 4, window: '1m' },
      { limit: 1, window: '1m', by: 'user.id' },
    ]

    it.each([
      ['a list of options', limits],
      ['one list of limits', { limits }],
    ])('counts wrong passwords by address and users by id, given %s', async (_, rateLimit) => {
      const { http, statuses } = await serve(platform, {
        controllers: [Plain],
        providers: [{ provide: APP_GUARD, useClass: AuthGuard }],
        options: { rateLimit },
      })
      const as = (user) => () => http.get('/a').set('authorization', user)
      expect(await statuses(as('ann'), as('ann'), as('bob'))).toEqual([200, 429, 200])
      expect(await statuses(as('wrong'), as('wrong'), as('wrong'))).toEqual([401, 401, 429])
    })

    it('bans after failures, refunds successes, and reads the body before the guard runs', async () => {
      @Controller()
      class Auth {
        @Post()
        @UseGuards(AuthGuard)
        @RateLimit({ ...TWO, by: 'body.email', count: 'failures', banFor: '1h' })
        login() {}
      }
      const { http, statuses, clock } = await serve(platform, { controllers: [Auth] })
      const login = (email, password) => () => http.post('/').set('authorization', password).send({ email })
      const [right, wrong] = [login('a', 'right'), login('a', 'wrong')]
      expect(await statuses(right, right, right, wrong, wrong, wrong)).toEqual([201, 201, 201, 401, 401, 429])
      await clock.advance('59m')
      expect(await statuses(right, login('b', 'right'))).toEqual([429, 201])
      await clock.advance('1m')
      expect(await statuses(right)).toEqual([201])
    })

    it('gives functions the user, and other callbacks too with afterGuards', async () => {
      @Controller()
      @UseGuards(AuthGuard)
      class Api {
        @Get('plan')
        @RateLimit({ by: (req) => req.user.id, limits: async (req) => (req.user.id === 'pro' ? TWO : ONE) })
        plan() {}
        @Get('admin') @RateLimit({ ...ONE, skip: (req) => req.user.id === 'root', afterGuards: true }) admin() {}
      }
      const { http, statuses } = await serve(platform, { controllers: [Api] })
      const thrice = (path, user) => statuses(...Array(3).fill(() => http.get(path).set('authorization', user)))
      expect(await thrice('/plan', 'free')).toEqual([200, 429, 429])
      expect(await thrice('/plan', 'pro')).toEqual([200, 200, 429])
      expect(await thrice('/admin', 'root')).toEqual([200, 200, 200])
      expect(await thrice('/admin', 'ann')).toEqual([200, 429, 429])
    })
  })

  it('fails a request whose callback throws', async () => {
    const rateLimit = { ...ONE, cost: () => Promise.reject() }
    const { statuses } = await serve(platform, { controllers: [Plain], options: { rateLimit } })
    expect(await statuses('/a', '/missing')).toEqual([500, 500])
  })

  it('shows filters an HttpException that carries the block', async () => {
    @Catch(HttpException)
    class Filter {
      catch(exception, host) {
        const body = { ours: exception instanceof BlockedException, rule: exception.block.rule }
        host.switchToHttp().getResponse().status(exception.getStatus()).send(body)
      }
    }
    const { http } = await serve(platform, {
      controllers: [Plain],
      providers: [{ provide: APP_FILTER, useClass: Filter }],
      options: { rateLimit: ONE, rules: [{ kind: 'rate', name: 'none', resource: '/b', ...ONE, limit: 0 }] },
    })
    await http.get('/a')
    await http.get('/a').expect('Retry-After', '60').expect(429, { ours: true, rule: 'app' })
    await http.get('/b').expect(429, { ours: true, rule: 'none' })
  })

  it('keeps routes, guards, parameters, Swagger, names and `this`, above or below other decorators', async () => {
    @Controller()
    class Shop {
      currency = 'EUR'

      @RateLimit(ONE)
      @SentinelResource('above')
      @Get('above/:id')
      @UseGuards(AuthGuard)
      @ApiOperation({ summary: 'Above' })
      above(@Param('id', ParseIntPipe) id: number) {
        return { id, currency: this.currency }
      }

      @ApiOperation({ summary: 'Below' })
      @ApiQuery({ name: 'page' })
      @UseGuards(AuthGuard)
      @Get('below/:id')
      @SentinelResource('below')
      @RateLimit(ONE)
      below(@Param('id', ParseIntPipe) id: number) {
        return { id, currency: this.currency }
      }
    }
    const { http, app, clock } = await serve(platform, { controllers: [Shop] })
    const { paths } = SwaggerModule.createDocument(app, new DocumentBuilder().build())
    for (const name of ['above', 'below']) {
      await http.get(`/${name}/7`).expect(200, { id: 7, currency: 'EUR' })
      await http.get(`/${name}/7`).expect(429)
      await clock.advance('1m')
      await http.get(`/${name}/7`).set('authorization', 'wrong').expect(401)
      expect(Shop.prototype[name].name).toBe(name)
      expect(paths[`/${name}/{id}`].get).toMatchObject({
        operationId: `Shop_${name}`,
        summary: expect.stringMatching(new RegExp(name, 'i')),
        parameters: expect.arrayContaining([expect.objectContaining({ name: 'id', in: 'path' })]),
      })
    }
  })

  describe('with a fallback', () => {
    const Agent = createParamDecorator((_, context) => context.switchToHttp().getRequest().headers['x-agent'])
    const NONE = { limit: 0, window: '1m' } as const
    let guarded

    @Controller()
    class Shop {
      name = 'shop'

      @Get('item/:id')
      @UseGuards({ canActivate: () => ++guarded > 0 })
      @RateLimit({ ...ONE, fallback: 'busy' })
      item(@Param('id', ParseIntPipe) id: number, @Agent() agent: string) {
        return { id, agent }
      }

      async busy(id, agent, error) {
        return { id, agent, from: this.name, rule: error.block.rule }
      }

      @Get('cached')
      @RateLimit({ ...NONE, fallback: (response) => (response.status(200), 'stale') })
      cached(@Res({ passthrough: true }) response) {
        response.status(202)
      }

      @Get('bare') @RateLimit({ ...NONE, fallback: (error) => ({ status: error.getStatus() }) }) bare() {}

      @Get('throws') @RateLimit({ ...NONE, fallback: () => Promise.reject(new UnauthorizedException()) }) throws() {}
    }

    it('sends its result with a 429, given the arguments and the error, and runs no guard', async () => {
      guarded = 0
      const { http } = await serve(platform, { controllers: [Shop] })
      await http.get('/item/1').expect(200)
      await http
        .get('/item/2')
        .set('x-agent', 'app')
        .expect('Retry-After', '60')
        .expect(429, { id: 2, agent: 'app', from: 'shop', rule: 'Shop.item' })
      await http.get('/bare').expect(429, { status: 429 })
      expect(guarded).toBe(1)
    })

    it('lets it set another status, or throw', async () => {
      const { http } = await serve(platform, { controllers: [Shop] })
      await http.get('/cached').expect(200, 'stale')
      await http.get('/throws').expect(401)
    })

    it('gives the plain refusal when a pipe rejects the arguments', async () => {
      const { http } = await serve(platform, { controllers: [Shop] })
      await http.get('/item/1')
      await http.get('/item/x').expect(429).expect('Content-Type', 'application/problem+json')
    })

    it('is not overruled by a filter that catches everything', async () => {
      const filter = { catch: (_, host) => host.switchToHttp().getResponse().status(418).send() }
      const { http } = await serve(platform, { controllers: [Shop], setUp: (app) => app.useGlobalFilters(filter) })
      await http.get('/bare').expect(429, { status: 429 })
    })

    it('runs it on the instance that a request-scoped controller has for the request', async () => {
      @Controller({ scope: Scope.REQUEST })
      class Scoped {
        constructor(@Inject(REQUEST) private request) {}
        @Get() @RateLimit({ ...ONE, fallback: 'busy' }) list() {}
        busy() {
          return this.request.query.tag
        }
      }
      const { http } = await serve(platform, { controllers: [Scoped] })
      await http.get('/?tag=a').expect(200)
      await http.get('/?tag=b').expect(429, 'b')
    })
  })
})

it('counts a request once when one Express handler passes it on to another', async () => {
  @Controller()
  @RateLimit(TWO)
  class Shop {
    @Get(':id') first(@Next() next) {
      next()
    }
    @Get('a') second() {}
  }
  const rules = [{ kind: 'rate', resource: '*', ...TWO, by: 'user.id' }]
  const { statuses } = await serve('express', { controllers: [Shop], options: { rateLimit: TWO, rules } })
  expect(await statuses('/a', '/b', '/a')).toEqual([200, 404, 429])
})
