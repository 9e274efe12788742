import { ConflictException, Injectable, InternalServerErrorException, NotFoundException, Scope } from '@nestjs/common'
import { LazyModuleLoader } from '@nestjs/core'
import { BlockedException, SentinelResource } from '@spillway/nestjs'
import { defer, firstValueFrom, lastValueFrom, Observable, of, retry, Subject, throwError } from 'rxjs'
import { context, deferred, moduleOf } from './support/app'

class CardDeclined extends Error {}
class Expired extends CardDeclined {}

const NONE = { kind: 'rate', limit: 0, window: '1m' } as const
const ONE = { kind: 'rate', limit: 1, window: '1m' } as const
const ONE_AT_ONCE = { kind: 'concurrency', limit: 1 } as const
const BREAKER = { kind: 'breaker', maxErrors: 0, minCalls: 1, openFor: '30s' } as const

const fail = (error) => () => {
  throw error
}

/** A provider whose resource runs the function that it is given. */
async function serviceWith(options, classOptions = undefined) {
  @Injectable()
  class Service {
    tag = 'mine'
    @SentinelResource('work', options)
    work(fn, note?: string) {
      return fn(note)
    }
    blocked(_fn, note, error) {
      return ['blocked', this.tag, note, error.block.kind]
    }
    failed(_fn, note, error) {
      return ['failed', this.tag, note, error.message]
    }
    byDefault(...args) {
      return ['default', args.length, args[0].message]
    }
    ofClass() {
      return ['class']
    }
  }
  if (classOptions) SentinelResource(classOptions)(Service)
  const started = await context({ providers: [Service] })
  const service = started.app.get(Service)
  return { ...started, work: service.work.bind(service) }
}

describe('which handler answers', () => {
  const ALL = { blockHandler: 'blocked', fallback: 'failed', defaultFallback: 'byDefault' }
  const OF_CLASS = { defaultFallback: 'ofClass' }

  it.each([
    [ALL, ['blocked', 'mine', 'note', 'rate']],
    [{ ...ALL, blockHandler: undefined }, ['failed', 'mine', 'note', 'Too Many Requests']],
    [{ defaultFallback: 'byDefault' }, ['default', 1, 'Too Many Requests']],
    [{ exceptionsToIgnore: [Error] }, ['class']],
  ])('gives a refusal to the first of %j', async (options, result) => {
    const { work } = await serviceWith({ ...options, rules: [NONE] }, OF_CLASS)
    expect(work(fail(new Error('ran')), 'note')).toEqual(result)
  })

  it.each([
    [ALL, ['failed', 'mine', 'note', 'down']],
    [{ ...ALL, fallback: undefined }, ['default', 1, 'down']],
    [{ blockHandler: 'blocked' }, ['class']],
  ])('gives an error to the first fallback of %j', async (options, result) => {
    const { work } = await serviceWith(options, OF_CLASS)
    expect(work(fail(new Error('down')), 'note')).toEqual(result)
  })

  it('throws when there is none', async () => {
    const { work } = await serviceWith({ rules: [BREAKER] })
    expect(() => work(fail(new Error('down')))).toThrow('down')
    expect(() => work(() => 1)).toThrow(BlockedException)
  })

  it('keeps the error in its place when an optional argument is left out', async () => {
    const { work } = await serviceWith(ALL)
    expect(work(fail(new Error('down')))).toEqual(['failed', 'mine', undefined, 'down'])
  })

  it('runs a function with the instance as this', async () => {
    const { work } = await serviceWith({
      fallback() {
        return this.tag
      },
    })
    expect(work(fail(new Error('down')))).toBe('mine')
  })

  it('gives a refusal from further in to the block handler, and counts no error', async () => {
    const { work, spillway } = await serviceWith({ ...ALL, rules: [BREAKER] })
    spillway.setRules([{ ...NONE, resource: 'inner' }])
    expect(await work(() => spillway.run('inner', () => 1))).toEqual(['blocked', 'mine', undefined, 'rate'])
    expect(work(() => 'closed')).toBe('closed')
  })

  it.each([
    ['an ignored subclass', { exceptionsToIgnore: [CardDeclined], exceptionsToTrace: [Expired] }, new Expired()],
    ['one that is not traced', { exceptionsToTrace: [TypeError] }, new CardDeclined()],
    ['a 404', {}, new NotFoundException()],
    ['a 404 although Error is traced', { exceptionsToTrace: [Error] }, new NotFoundException()],
  ])('rethrows %s, uncounted', async (_, options, error) => {
    const { work } = await serviceWith({ ...ALL, ...options, rules: [BREAKER] })
    await expect(work(() => Promise.reject(error))).rejects.toBe(error)
    expect(await work(() => 'closed')).toBe('closed')
  })

  it.each([
    ['a 500', {}, new InternalServerErrorException()],
    ['a 409 that is traced by name', { exceptionsToTrace: [ConflictException] }, new ConflictException()],
  ])('counts %s and falls back', async (_, options, error) => {
    const { work } = await serviceWith({ ...ALL, ...options, rules: [BREAKER] })
    expect(work(fail(error))[0]).toBe('failed')
    expect(work(() => 1)).toEqual(['blocked', 'mine', undefined, 'breaker'])
  })
})

describe('a half-open breaker', () => {
  async function halfOpen() {
    const service = await serviceWith({ exceptionsToIgnore: [CardDeclined], rules: [BREAKER] })
    await service.work(() => Promise.reject(new Error('down'))).catch(() => {})
    await service.clock.advance('30s')
    return service
  }

  it('closes when its probe ends in an ignored error', async () => {
    const { work } = await halfOpen()
    await expect(work(() => Promise.reject(new CardDeclined()))).rejects.toThrow(CardDeclined)
    expect([await work(() => 1), await work(() => 2)]).toEqual([1, 2])
  })

  it('probes again when its probe never settles', async () => {
    const { work, clock } = await halfOpen()
    work(() => new Promise(() => {}))
    await expect(work(() => 1)).rejects.toThrow(BlockedException)
    let result
    for (let i = 0; i < 4 && !result; i++) {
      await clock.advance('30s')
      result = await work(async () => 'probed').catch(() => undefined)
    }
    expect(result).toBe('probed')
  })
})

describe('what a method returns', () => {
  @Injectable()
  class Feed {
    @SentinelResource({ rules: [NONE] }) async promised() {}
    @SentinelResource({ rules: [NONE], blockHandler: () => 'later' }) async handled() {}
    @SentinelResource({ rules: [NONE], blockHandler: async () => 'later' }) refused(): Observable<string> {
      return of('now')
    }
    @SentinelResource({ rules: [ONE_AT_ONCE] }) watch(source): Observable<unknown> {
      return source
    }
    @SentinelResource({ rules: [ONE_AT_ONCE] }) async hold(result) {
      return result
    }
    @SentinelResource({ rules: [BREAKER] }) fragile(source): Observable<unknown> {
      return source
    }
    @SentinelResource({ fallback: (_, error) => of(error.message) }) backed(source): Observable<unknown> {
      return source
    }
    @SentinelResource({ rules: [{ ...ONE, algorithm: 'leaky-bucket' }] }) paced(): Observable<number> {
      return of(1)
    }
  }

  async function start() {
    const { app, clock } = await context({ providers: [Feed] })
    return { feed: app.get(Feed), clock }
  }

  it('stays a promise or an Observable when the call is refused', async () => {
    const { feed } = await start()
    await expect(feed.promised()).rejects.toThrow(BlockedException)
    await expect(feed.handled()).resolves.toBe('later')
    expect(await lastValueFrom(feed.refused())).toBe('later')
  })

  it('stays an Observable when the call must wait', async () => {
    const { feed, clock } = await start()
    await lastValueFrom(feed.paced())
    const seen = []
    const done = feed.paced().forEach((value) => seen.push(value))
    await clock.advance('59s')
    expect(seen).toEqual([])
    await clock.advance('1s')
    await done
    expect(seen).toEqual([1])
  })

  it('holds its place until a promise settles', async () => {
    const { feed } = await start()
    const { promise, resolve } = deferred()
    const first = feed.hold(promise)
    await expect(feed.hold(2)).rejects.toThrow(BlockedException)
    resolve(1)
    expect([await first, await feed.hold(2)]).toEqual([1, 2])
  })

  it.each([
    ['completes', (source) => source.complete()],
    ['fails', (source) => source.error(new Error('down'))],
    ['is left', (_, subscription) => subscription.unsubscribe()],
  ])('holds its place until an Observable %s', async (_, end) => {
    const { feed } = await start()
    const source = new Subject()
    const subscription = feed.watch(source).subscribe({ error() {} })
    source.next(1)
    await new Promise(setImmediate)
    await expect(lastValueFrom(feed.watch(of(2)))).rejects.toThrow(BlockedException)
    end(source, subscription)
    expect(await lastValueFrom(feed.watch(of(2)))).toBe(2)
  })

  it('holds its place for an Observable that an async method gives', async () => {
    const { feed } = await start()
    const subscription = (await feed.hold(new Subject())).subscribe()
    await expect(feed.hold(1)).rejects.toThrow(BlockedException)
    subscription.unsubscribe()
    expect(await feed.hold(1)).toBe(1)
  })

  it('holds no place for an Observable until it is subscribed to', async () => {
    const { feed } = await start()
    const unused = feed.watch(new Subject())
    await new Promise(setImmediate)
    expect(await lastValueFrom(feed.watch(of(2)))).toBe(2)
    unused.subscribe()
    await expect(lastValueFrom(feed.watch(of(2)))).rejects.toThrow(BlockedException)
  })

  it('does not let retry get past a breaker, which firstValueFrom can close again', async () => {
    const { feed, clock } = await start()
    const attempt = jest.fn(() => throwError(() => new Error('down')))
    await expect(lastValueFrom(feed.fragile(defer(attempt)).pipe(retry(5)))).rejects.toThrow(BlockedException)
    expect(attempt).toHaveBeenCalledTimes(1)
    await clock.advance('30s')
    expect(await firstValueFrom(feed.fragile(new Observable((subscriber) => subscriber.next(1))))).toBe(1)
    expect(await Promise.all([firstValueFrom(feed.fragile(of(2))), firstValueFrom(feed.fragile(of(3)))])).toEqual([
      2, 3,
    ])
  })

  it('gives the error of an Observable to the fallback', async () => {
    const { feed } = await start()
    expect(await lastValueFrom(feed.backed(throwError(() => new Error('down'))))).toBe('down')
  })
})

describe('where it stands', () => {
  class Stock {
    @SentinelResource({ blockHandler: () => 'refused', rules: [{ ...ONE, by: 'arg.0.sku' }] })
    check(item) {
      return item.sku
    }
  }
  const checks = (stock, ...skus) => skus.map((sku) => stock.check({ sku }))

  it.each([
    ['a class', Stock],
    ['a subclass', { provide: Stock, useClass: class extends Stock {} }],
    ['a value', { provide: Stock, useValue: new Stock() }],
    ['a factory', { provide: Stock, useFactory: async () => new Stock() }],
  ])('counts the arguments of a provider that is %s', async (_, provider) => {
    const { app } = await context({ providers: [provider] })
    expect(checks(app.get(Stock), 'a', 'b', 'a')).toEqual(['a', 'b', 'refused'])
  })

  it.each([
    ['request-scoped', Scope.REQUEST],
    ['transient', Scope.TRANSIENT],
  ])('gives all the instances of a %s provider one budget', async (_, scope) => {
    const { app } = await context({ providers: [{ provide: Stock, useClass: Stock, scope }] })
    const [one, other] = [await app.resolve(Stock), await app.resolve(Stock)]
    expect(one).not.toBe(other)
    expect([...checks(one, 'a'), ...checks(other, 'a')]).toEqual(['a', 'refused'])
  })

  it('works in a lazy module', async () => {
    const { app } = await context({})
    const lazy = await app.get(LazyModuleLoader).load(() => moduleOf({ providers: [Stock] }), { logger: false })
    expect(checks(lazy.get(Stock), 'a', 'a')).toEqual(['a', 'refused'])
  })

  it('shares nothing between two apps, and is named for its class and method', async () => {
    const [one, other] = [await context({ providers: [Stock] }), await context({ providers: [Stock] })]
    expect([...checks(one.app.get(Stock), 'a'), ...checks(other.app.get(Stock), 'a')]).toEqual(['a', 'a'])
    other.spillway.setRules([{ ...NONE, resource: 'Stock.check' }])
    expect([...checks(one.app.get(Stock), 'b'), ...checks(other.app.get(Stock), 'b')]).toEqual(['b', 'refused'])
  })

  it('throws on an instance that belongs to no app', () => {
    expect(() => checks(new Stock(), 'a')).toThrow(/Stock\.check.*SpillwayModule/)
  })
})
