import { Injectable, NotFoundException } from '@nestjs/common'
import { ConfigError, TimeoutError } from '@spillway/core'
import { CurrentAttempt, SentinelResource } from '@spillway/nestjs'
import { concat, lastValueFrom, NEVER, Observable, of, tap, throwError, toArray } from 'rxjs'
import { context } from './support/app'

const AT_ONCE = { times: 2, delay: '0s' } as const

/** A provider whose resources run the function that they are given. */
async function serviceWith(options) {
  @Injectable()
  class Service {
    @SentinelResource('work', options)
    async promised(fn, @CurrentAttempt() attempt?) {
      return fn(attempt)
    }
    @SentinelResource('stream', options)
    observed(fn, @CurrentAttempt() attempt?): Observable<unknown> {
      return fn(attempt)
    }
    @SentinelResource('untyped', options)
    untyped(fn, @CurrentAttempt() attempt?) {
      return fn(attempt)
    }
  }
  const site = await context({ providers: [Service] })
  return { ...site, service: site.app.get(Service) }
}

it('retries failed results, and settles each attempt', async () => {
  const rules = [{ kind: 'rate', limit: 100, window: '1m', unit: 'tokens' }]
  const settle = (tokens) => ({ tokens })
  const { service, spillway } = await serviceWith({ retry: AT_ONCE, failed: (it) => it < 20, settle, rules })
  expect(await service.promised(({ attempt }) => 10 * attempt)).toBe(20)
  expect(spillway.enter('work', { cost: { tokens: 0 } }).decision.remaining).toBe(70)
})

it('gives a timeout to the fallback, and aborts the signal', async () => {
  const { service, clock } = await serviceWith({ timeout: '1s', fallback: (_fn, error) => error })
  let signal
  const ending = service.promised((attempt) => new Promise(() => (signal = attempt.signal)))
  await clock.advance(1_000)
  expect([(await ending) instanceof TimeoutError, signal.aborted]).toEqual([true, true])
})

it("neither retries nor hides a client's mistake", async () => {
  const { service } = await serviceWith({ retry: AT_ONCE, defaultFallback: () => 'hidden' })
  const work = jest.fn(() => Promise.reject(new NotFoundException()))
  await expect(service.promised(work)).rejects.toBeInstanceOf(NotFoundException)
  expect(work).toHaveBeenCalledTimes(1)
})

it('gives a refusal to the blockHandler', async () => {
  const { service, spillway } = await serviceWith({ retry: 1, blockHandler: () => 'refused' })
  await spillway.pause('work', '1m')
  expect(await service.promised(() => 'ran')).toBe('refused')
})

it.each(['observed', 'untyped'])('shows only the last attempt of the Observable of the %s method', async (method) => {
  const { service } = await serviceWith({ retry: AT_ONCE })
  const work = ({ attempt }) => concat(of(attempt), attempt < 3 ? throwError(() => new Error('down')) : of('end'))
  expect(await lastValueFrom(service[method](work).pipe(toArray()))).toEqual([3, 'end'])
})

it('unsubscribes from an Observable at its timeout, or when its subscriber does', async () => {
  const { service, clock } = await serviceWith({ timeout: '1s' })
  const [unsubscribe, error] = [jest.fn(), jest.fn()]
  const [, leaving] = [0, 1].map(() => service.observed(() => NEVER.pipe(tap({ unsubscribe }))).subscribe({ error }))
  await clock.advance(0)
  leaving.unsubscribe()
  expect(unsubscribe).toHaveBeenCalledTimes(1)
  await clock.advance(1_000)
  expect([unsubscribe.mock.calls.length, error.mock.calls]).toEqual([2, [[expect.any(TimeoutError)]]])
})

it('refuses a bad retry when the class is defined', async () => {
  await expect(serviceWith({ retry: { tries: 3 } })).rejects.toBeInstanceOf(ConfigError)
})
