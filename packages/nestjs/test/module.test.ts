import { Controller, Get, Injectable, UseGuards } from '@nestjs/common'
import { NestFactory } from '@nestjs/core'
import { FastifyAdapter } from '@nestjs/platform-fastify'
import { Test } from '@nestjs/testing'
import { ConfigError, ManualClock, Spillway } from '@spillway/core'
import { RateLimit, SentinelResource, SpillwayModule } from '@spillway/nestjs'
import supertest from 'supertest'
import { context, moduleOf, onEnd, QUIET, serve } from './support/app'

const ONE = { limit: 1, window: '1m' } as const
const logger = { warn() {}, error() {} }

@Controller()
class Shop {
  @Get() list() {}
}

describe('SpillwayModule', () => {
  @Injectable()
  class Settings {
    async createSpillwayOptions() {
      return { rateLimit: ONE, logger }
    }
  }
  const imports = [moduleOf({ providers: [Settings], exports: [Settings] })]

  it.each([
    ['useFactory', { imports, inject: [Settings], useFactory: (settings) => settings.createSpillwayOptions() }],
    ['useClass', { useClass: Settings }],
    ['useExisting', { imports, useExisting: Settings }],
  ])('takes its options from %s', async (_, options) => {
    const app = await NestFactory.create(
      moduleOf({ imports: [SpillwayModule.forRootAsync(options)], controllers: [Shop] }),
      QUIET,
    )
    onEnd(() => app.close())
    await app.listen(0, '127.0.0.1')
    await supertest(app.getHttpServer()).get('/').expect(200)
    await supertest(app.getHttpServer()).get('/').expect(429)
  })

  it('needs no options', async () => {
    const app = await NestFactory.createApplicationContext(moduleOf({ imports: [SpillwayModule.forRoot()] }), QUIET)
    onEnd(() => app.close())
    expect(app.get(Spillway).rules()).toEqual([])
  })

  it('works in a testing module, with injected requests and a manual clock', async () => {
    const clock = new ManualClock()
    const rules = [{ kind: 'concurrency', resource: '*', limit: 1 }]
    const testing = await Test.createTestingModule({
      imports: [SpillwayModule.forRoot({ rateLimit: ONE, rules, clock, logger })],
      controllers: [Shop],
    }).compile()
    const app = await testing.createNestApplication(new FastifyAdapter()).init()
    onEnd(() => app.close())
    const status = async () => (await app.inject({ url: '/' })).statusCode
    expect([await status(), await status()]).toEqual([200, 429])
    await clock.advance('1m')
    expect(await status()).toBe(200)
  })

  it('follows sources from start-up until shutdown', async () => {
    const unwatch = jest.fn()
    const source = {
      name: 'test',
      async watch(listener) {
        listener.update({ rules: [{ kind: 'rate', name: 'sourced', resource: 'a', ...ONE }], version: '1' })
        return unwatch
      },
    }
    const { app, spillway } = await context({ options: { sources: [source] } })
    expect(spillway.rules()).toHaveLength(1)
    await app.close()
    expect(unwatch).toHaveBeenCalledTimes(1)
  })

  it('leaves a class that it has served free in an app without it', async () => {
    await context({ controllers: [Shop], options: { rateLimit: ONE } })
    const app = await NestFactory.create(moduleOf({ controllers: [Shop] }), QUIET)
    onEnd(() => app.close())
    await app.listen(0, '127.0.0.1')
    await supertest(app.getHttpServer()).get('/').expect(200)
    await supertest(app.getHttpServer()).get('/').expect(200)
  })
})

describe('start-up', () => {
  function classWith(decorator, ...others) {
    class Orders {
      list() {}
    }
    Reflect.defineProperty(
      Orders.prototype,
      'list',
      Reflect.decorate(
        [decorator, ...others],
        Orders.prototype,
        'list',
        Object.getOwnPropertyDescriptor(Orders.prototype, 'list'),
      ),
    )
    return Orders
  }
  const controller = (decorator) => ({ controllers: [Reflect.decorate([Controller()], classWith(decorator, Get()))] })
  const provider = (decorator) => ({ providers: [classWith(decorator)] })
  const guardWith = (decorator) =>
    class Orders extends classWith(decorator) {
      canActivate = () => true
    }
  const onClass = (decorator) => ({ providers: [Reflect.decorate([decorator], class Orders {})] })

  it.each([
    ['a limit on a service method', () => provider(RateLimit(ONE)), /Orders\.list.*@SentinelResource/],
    ['a limit on a class with no handler', () => onClass(RateLimit(ONE)), /@RateLimit on Orders: /],
    [
      'a limit on the product of a factory',
      () => ({ providers: [{ provide: 'made', useFactory: () => new (classWith(RateLimit(ONE)))() }] }),
      /Orders\.list/,
    ],
    ['a limit on a guard', () => controller(UseGuards(guardWith(RateLimit(ONE)))), /Orders\.list.*@SentinelResource/],
    [
      'a misspelt handler on a guard',
      () => controller(UseGuards(guardWith(SentinelResource({ fallback: 'sory' })))),
      /Orders\.list.*'sory'/,
    ],
    ['a misspelt fallback', () => controller(RateLimit({ ...ONE, fallback: 'bussy' })), /Orders\.list.*'bussy'/],
    [
      'a misspelt block handler',
      () => provider(SentinelResource('a', { blockHandler: 'blokced' })),
      /Orders\.list.*'blokced'/,
    ],
    ['a misspelt default fallback', () => onClass(SentinelResource({ defaultFallback: 'sory' })), /Orders.*'sory'/],
    [
      'an option of @nestjs/throttler',
      () => controller(RateLimit({ limit: 1, ttl: 60 })),
      /Orders\.list.*ttl.*Use window/s,
    ],
    ['a limit by an argument', () => controller(RateLimit({ ...ONE, by: 'arg.0' })), /Orders\.list.*'param\.NAME'/],
    [
      'a list of limits with one by an argument',
      () => controller(RateLimit({ limits: [{ ...ONE, by: ['ip', 'arg.1.id'] }] })),
      /Orders\.list.*'arg\.1\.id'/,
    ],
    ['a missing window', () => controller(RateLimit({ limit: 1 })), /Orders\.list.*window/s],
    ['an empty list of limits', () => controller(RateLimit({ limits: [] })), /Orders\.list.*limits/s],
    ['a store on a decorator', () => controller(RateLimit({ ...ONE, store: {} })), /store: there is no such option/],
    [
      'a bad inline rule',
      () => provider(SentinelResource({ rules: [{ kind: 'breaker' }] })),
      /Orders\.list.*rules\[0\]/s,
    ],
    [
      'an inline rule that reads a request',
      () => provider(SentinelResource({ rules: [{ kind: 'rate', ...ONE, by: 'ip' }] })),
      /Orders\.list.*'arg\.N'/,
    ],
    ['an unknown option of a resource', () => provider(SentinelResource({ falback: 'a' })), /Did you mean fallback/],
    ['an unknown option of the module', () => ({ options: { storage: {} } }), /Use store/],
    ['a second import', () => ({ imports: [SpillwayModule.forRoot({ rateLimit: ONE })] }), /imported twice/],
    ...['', 'abc', NaN, -1, undefined].map((limit) => [
      `a limit of ${String(limit) || "''"}`,
      () => ({ options: { rateLimit: { limit, window: '1m' } } }),
      /rateLimit of SpillwayModule.*limit: /s,
    ]),
  ])('stops for %s', async (_, metadata, message) => {
    const error = await (async () => context(metadata()))().catch((thrown) => thrown)
    expect(error).toBeInstanceOf(ConfigError)
    expect(error.message).toMatch(message)
  })

  it('stops for a limit on middleware', async () => {
    class Sessions {
      @RateLimit(ONE) use() {}
    }
    class Site {
      configure(consumer) {
        consumer.apply(Sessions).forRoutes('a')
      }
    }
    await expect(serve('express', { imports: [Site] })).rejects.toThrow(/@RateLimit on Sessions\.use/)
  })

  it.each([
    ['@RateLimit', () => controller(RateLimit(ONE))],
    ['@SentinelResource', () => provider(SentinelResource())],
  ])('stops when %s is used without the module', async (_, metadata) => {
    await expect(NestFactory.createApplicationContext(moduleOf(metadata()), QUIET)).rejects.toThrow(
      /Orders.*SpillwayModule\.forRoot\(\)/s,
    )
  })
})
