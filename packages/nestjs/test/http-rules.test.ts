import { connect } from 'node:net'
import { once } from 'node:events'
import { Controller, Get, Inject, Post, UseGuards, Version } from '@nestjs/common'
import { Spillway } from '@spillway/core'
import { RateLimit, SentinelResource } from '@spillway/nestjs'
import { AuthGuard, deferred, onEnd, PLATFORMS, serve, until, waiting } from './support/app'

const ONE = { limit: 1, window: '1m' } as const
const rate = (resource, more = {}) => ({ kind: 'rate', resource, ...ONE, ...more })

let work
let started

@Controller()
@UseGuards(AuthGuard)
class Api {
  constructor(@Inject(Spillway) private spillway) {}

  @Get('api/login') login() {}
  @Post('api/login') submit() {}
  @Get('users/:id') user() {}
  @Get('health') health() {}
  @Get('versioned') @Version('2') versioned() {}
  @Get('limited') @RateLimit(ONE) limited() {}
  @Get('slow') slow() {
    started++
    return work.promise
  }
  @Get('broken') broken() {
    throw new Error('broken')
  }
  @Get('run') run() {
    return this.spillway.run('stock', () => 'ok')
  }
  @Get('resource') @SentinelResource('stock') resource() {}
}

beforeEach(() => {
  work = deferred()
  started = 0
})

/** Sends a request as it is written, which clients would normalise. */
function open(port, target) {
  const socket = connect(port, '127.0.0.1')
  onEnd(() => socket.destroy())
  socket.write(`GET ${target} HTTP/1.1\r\nHost: a\r\n\r\n`)
  return socket
}

async function rawStatus(port, target) {
  const [data] = await once(open(port, target), 'data')
  return Number(String(data).split(' ')[1])
}

describe.each(PLATFORMS)('on %s', (platform) => {
  const start = (rules, more = {}) =>
    serve(platform, { controllers: [Api], ...more, options: { rules, ...more.options } })

  describe('which rule applies', () => {
    const lenient = {
      routerOptions: {
        caseSensitive: false,
        ignoreTrailingSlash: true,
        ignoreDuplicateSlashes: true,
        useSemicolonDelimiter: true,
      },
    }
    const spellings = {
      express: ['/API/Login', '/api/login/', '/api/login?a=/b', 'http://a/api/login'],
      fastify: ['/API/Login', '/api/login/', '/api/%6cogin', '//api//login', '/api/login;a', 'http://a/api/login'],
    }[platform]

    it.each(['/api/login', 'GET /api/*'])(
      'charges %s for every spelling that reaches the handler',
      async (resource) => {
        const { port } = await start([rate(resource, { limit: spellings.length })], { fastify: lenient })
        for (const target of spellings) expect([target, await rawStatus(port, target)]).toEqual([target, 200])
        for (const target of spellings) expect([target, await rawStatus(port, target)]).toEqual([target, 429])
      },
    )

    it('counts HEAD against a GET rule', async () => {
      const { http, statuses } = await start([rate('GET /health', { limit: 2 })])
      expect(await statuses('/health', () => http.head('/health'), '/health')).toEqual([200, 200, 429])
    })

    it('counts missing paths against a global rule', async () => {
      const { statuses } = await start([rate('*', { limit: 2 })])
      expect(await statuses('/x', '/y', '/z')).toEqual([404, 404, 429])
    })

    it('makes one resource of all the ids of a route, and one of all missing paths', async () => {
      const { statuses, spillway } = await start([rate('/health')])
      await statuses(...Array.from({ length: 100 }, (_, i) => (i % 2 ? `/users/${i}` : `/missing/${i}`)))
      expect(await statuses('/health', '/health')).toEqual([200, 429])
      const names = spillway.snapshot().resources.map(({ resource }) => resource)
      expect(names).toEqual(expect.arrayContaining(['GET /users/:id', '(unmatched)']))
      expect(names.filter((name) => /\d/.test(name))).toEqual([])
    })

    it('keeps two limits apart, and lets those with one name share a count', async () => {
      @Controller()
      class Named {
        @Get('a') @RateLimit({ ...ONE, name: 'export' }) a() {}
        @Get('b') @RateLimit({ ...ONE, name: 'export' }) b() {}
        @Get('c') @RateLimit(ONE) c() {}
      }
      const { statuses } = await serve(platform, { controllers: [Named] })
      expect(await statuses('/a', '/b', '/c')).toEqual([200, 429, 200])
    })

    it('matches the whole path, with the global prefix and the version', async () => {
      const { statuses } = await start([rate('GET /shop/v2/versioned'), rate('/shop/users/:id', { by: 'param.id' })], {
        setUp: (app) => app.setGlobalPrefix('shop').enableVersioning(),
      })
      expect(await statuses('/shop/v2/versioned', '/shop/v2/versioned')).toEqual([200, 429])
      expect(await statuses('/shop/users/a', '/shop/users/b', '/shop/users/%61')).toEqual([200, 200, 429])
    })

    it('applies a user rule after the guards, and a body rule before them', async () => {
      const { http, statuses, spillway, logged } = await start([])
      await http.get('/health')
      spillway.setRules([rate('/health', { by: 'user.id' }), rate('POST /api/login', { by: 'body.email' })])
      const as = (user) => () => http.get('/health').set('authorization', user)
      expect(await statuses(as('ann'), as('bob'), as('ann'))).toEqual([200, 200, 429])
      const guess = (email) => () => http.post('/api/login').set('authorization', 'wrong').send({ email })
      expect(await statuses(guess('a'), guess('b'), guess('a'))).toEqual([401, 401, 429])
      expect(logged.filter((line) => line.includes('WARN_'))).toEqual([])
    })
  })

  describe('who the client is', () => {
    const from = async (more, ...addresses) => {
      const { http, statuses, logged } = await start([], more)
      const seen = await statuses(...addresses.map((it) => () => http.get('/limited').set('x-forwarded-for', it)))
      return Object.assign(seen.map((status) => status === 200).join(), { logged })
    }
    const passes = async (...args) => String(await from(...args))
    const proxied = { trustProxy: 'loopback' }

    it('takes every form of an IPv4 address for one client', async () => {
      const forms = ['::ffff:192.0.2.1', '::ffff:192.0.2.2', '::ffff:c000:201', '192.0.2.1']
      expect(await passes(proxied, ...forms)).toBe('true,true,false,false')
    })

    it('takes an IPv6 network for one client', async () => {
      const addresses = ['2001:db8:0:100::1', '2001:db8:0:1ff::2', '2001:db8:0:200::1']
      expect(await passes(proxied, ...addresses)).toBe('true,false,true')
    })

    it('ignores the ports that a proxy appends', async () => {
      const addresses = ['203.0.113.7:5000', '203.0.113.7:5001', '[2001:db8::1]:443', '[2001:db8::1]:444']
      expect(await passes(proxied, ...addresses)).toBe('true,false,true,false')
    })

    it.each([
      ['one proxy is trusted', proxied],
      ['every hop is trusted', { trustProxy: true }],
      ['the module counts the proxies', { options: { proxies: 1 } }],
    ])('ignores what the client forwards itself when %s', async (_, more) => {
      const addresses = ['192.0.2.1, 203.0.113.7', '192.0.2.2, 203.0.113.7', '192.0.2.1, 203.0.113.8']
      expect(await passes(more, ...addresses)).toBe('true,false,true')
    })

    it('ignores the header, with a warning, when no proxy is trusted', async () => {
      const result = await from({}, '192.0.2.1', '192.0.2.2')
      expect(String(result)).toBe('true,false')
      expect(result.logged.filter((line) => line.includes('WARN_SPILLWAY_UNTRUSTED_PROXY'))).toHaveLength(1)
    })

    it('gives no free pass to a client that hangs up before the limit runs', async () => {
      const held = []
      const hold = (req, _res, next) => (req.url.endsWith('?hold') ? held.push({ req, next }) : next())
      const { port, http, logged } = await start([rate('/slow', { by: 'ip' })], { setUp: (app) => app.use(hold) })
      work.resolve()
      await http.get('/slow').expect(200)
      const socket = open(port, '/slow?hold')
      await until(() => held.length === 1)
      socket.resetAndDestroy()
      await until(() => held[0].req.socket.destroyed)
      held[0].next()
      await http.get('/health').expect(200)
      expect(started).toBe(1)
      expect(logged.filter((line) => line.includes('threw'))).toEqual([])
    })
  })

  describe('the lifetime of a request', () => {
    it('holds a place until the handler ends, and frees it once, although the client hangs up', async () => {
      const { port, http } = await start([{ kind: 'concurrency', resource: '/slow', limit: 1 }])
      const socket = open(port, '/slow')
      await until(() => started === 1)
      socket.destroy()
      await http.get('/slow').expect(429)
      work.resolve()
      await until(async () => (await http.get('/slow')).status === 200)
      work = deferred()
      open(port, '/slow')
      await until(() => started === 3)
      await http.get('/slow').expect(429)
      work.resolve()
    })

    it('never runs the handler for a client that hangs up in a queue', async () => {
      const rateLimit = { ...ONE, algorithm: 'leaky-bucket' }
      const { port, http, spillway, clock } = await start([], { options: { rateLimit } })
      work.resolve()
      await http.get('/slow').expect(200)
      const socket = open(port, '/slow')
      await until(() => waiting(spillway) === 1)
      socket.destroy()
      await until(() => waiting(spillway) === 0)
      await clock.advance('1m')
      await http.get('/slow').expect(200)
      expect(started).toBe(2)
    })

    it('opens a breaker on 5xx responses, not on 4xx', async () => {
      const { http, statuses } = await start([{ kind: 'breaker', resource: '/broken', maxErrors: 1, minCalls: 1 }])
      const wrong = () => http.get('/broken').set('authorization', 'wrong')
      expect(await statuses(wrong, wrong, '/broken', '/broken', '/broken')).toEqual([401, 401, 500, 500, 503])
    })

    it.each(['/run', '/resource'])('turns the refusal of a resource under %s into a response', async (path) => {
      const { http } = await start([rate('stock')])
      await http.get(path).expect(200)
      await http.get(path).expect(429).expect('Retry-After', '60').expect('Content-Type', 'application/problem+json')
    })

    it('turns a refusal in middleware into a response', async () => {
      class Sessions {
        constructor(@Inject(Spillway) private spillway) {}
        configure(consumer) {
          consumer
            .apply((_req, _res, next) => this.spillway.run('sessions', () => {}).then(() => next()))
            .forRoutes('health')
        }
      }
      const { http } = await start([rate('sessions')], { imports: [Sessions] })
      await http.get('/health').expect(200)
      await http.get('/health').expect(429).expect('Retry-After', '60')
    })

    it('nests resources under the route, with its caller', async () => {
      const { http, statuses } = await start([rate('stock', { entrance: 'GET /resource', caller: 'batch' })], {
        options: { protect: { caller: (req) => req.headers['x-caller'] } },
      })
      const as = (caller, path) => () => http.get(path).set('x-caller', caller)
      const batch = as('batch', '/resource')
      expect(await statuses(batch, batch, as('web', '/resource'), as('batch', '/run'))).toEqual([200, 429, 200, 200])
    })
  })

  describe('load shedding', () => {
    it('comes before the body parser and the filters, but after CORS and what main.ts mounts', async () => {
      const filter = { catch: jest.fn() }
      const { http, port } = await start([{ kind: 'system', maxConcurrency: 1, exempt: ['GET /health'] }], {
        setUp: (app) => {
          app.enableCors()
          app.useGlobalFilters(filter)
          app.use('/spillway', (_req, res) => res.end('dashboard'))
        },
      })
      open(port, '/slow')
      await until(() => started === 1)
      await http
        .post('/api/login')
        .type('json')
        .send('{not json')
        .expect(503)
        .expect('Retry-After', /^\d+$/)
        .expect('Access-Control-Allow-Origin', '*')
      await http.get('/spillway').expect(200, 'dashboard')
      await http.get('/health').expect(200)
      expect(filter.catch).not.toHaveBeenCalled()
      work.resolve()
    })
  })
})
