import { ManualClock, Spillway } from '@spillway/core'
import { closeAll, closedLater } from '../../packages/redis/test/support/clients'
import { SILENT } from '../../packages/redis/test/support/stores'
import { until } from '../support/redis-server'
import { describeEachStore } from '../support/shared-stores'

describeEachStore('pauses on', ({ newCounts, setDown }) => {
  afterEach(async () => {
    await setDown?.(false)
    await closeAll()
  })

  function instances() {
    const clock = new ManualClock()
    const open = newCounts(clock)
    const [one, other] = [0, 1].map(() => closedLater(new Spillway({ store: open(), clock, logger: SILENT })))
    return { clock, one, other }
  }
  const waitOn = (spillway, resource = 'api') => spillway.run(resource, () => 0, { onBlocked: (it) => it.retryAfterMs })

  test('one is heard by an instance that has been idle, and ends there too', async () => {
    const { clock, one, other } = instances()
    expect(await waitOn(other)).toBe(0)
    await one.pause('api', '20s')
    await one.pause('short', '1s')
    await clock.advance(2_000)
    expect([await waitOn(other), await waitOn(other, 'short'), await waitOn(one)]).toEqual([18_000, 0, 18_000])
    await clock.advance(18_000)
    expect(await waitOn(other)).toBe(0)
  })

  test('any instance can lift one', async () => {
    const { clock, one, other } = instances()
    await one.pause('api', '1h')
    expect(await waitOn(one)).toBe(3_600_000)
    await other.pause('api', '0s')
    await until(async () => (await clock.advance(1_100), (await waitOn(one)) === 0), 5_000)
  })

  test("a 429 on one instance stops another's next request", async () => {
    const { one, other } = instances()
    const fetch = jest.fn(async () => new Response(null))
    const call = other.wrapFetch('api', { fetch, maxWait: '0s' })
    expect((await call('http://localhost')).status).toBe(200)
    const tooMany = async () => new Response(null, { status: 429, headers: { 'retry-after': '40' } })
    await one.wrapFetch('api', { fetch: tooMany })('http://localhost')
    expect([(await call('http://localhost')).headers.get('retry-after'), fetch.mock.calls.length]).toEqual(['40', 1])
  })

  test.each([
    ['0s', 'ran'],
    ['1m', 'pause'],
  ])('a call that waits hears that another instance has set it to %s', async (duration, expected) => {
    const { clock, one, other } = instances()
    await one.pause('api', '20s')
    let outcome
    void other.run('api', () => 'ran', { maxWait: '30s', onBlocked: ({ kind }) => kind }).then((it) => (outcome = it))
    await waitOn(other)
    await one.pause('api', duration)
    await until(async () => (await clock.advance(100), outcome), 5_000)
    expect([outcome, clock.now() < 20_000]).toEqual([expected, true])
  })

  if (!setDown) return
  test('one that is made in an outage holds where it was made, after the outage too', async () => {
    const { clock, one } = instances()
    await waitOn(one)
    await setDown(true)
    await expect(one.pause('api', '1m')).rejects.toThrow()
    await setDown(false)
    await clock.advance(10_000)
    expect(await waitOn(one)).toBe(50_000)
  })
})
