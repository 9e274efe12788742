import { setUp } from './set-up'

const limit = { kind: 'rate', name: 'limit', resource: 'r', limit: 3, window: '1s' }

describe('statistics', () => {
  it('count what happened to the calls of a resource', async () => {
    const { clock, enter, figures } = setUp([limit, { kind: 'access', name: 'list', resource: 'r', deny: ['x'] }])
    const entries = Array.from({ length: 5 }, () => enter('r'))
    enter('r', { caller: 'x' })
    await clock.advance(10)
    entries[0].exit()
    await clock.advance(20)
    entries[1].exit(new Error('failed'))
    expect(figures('r')).toMatchObject({
      inFlight: 1,
      total: {
        admitted: 3,
        refused: 3,
        refusedByKind: { rate: 2, access: 1 },
        refusedByRule: { limit: 2, list: 1 },
        completed: 2,
        errors: 1,
        responseTime: { sumMs: 40, meanMs: 20 },
      },
    })
  })

  it('are kept for each caller and each entrance', () => {
    const { admitted, figures } = setUp([limit])
    admitted(2, 'r', { caller: 'a', entrance: 'cron' })
    admitted(2, 'r', { caller: 'b' })
    expect(figures('r')).toMatchObject({
      total: { admitted: 3, refused: 1 },
      callers: [
        { caller: 'a', total: { admitted: 2, refused: 0, completed: 2 } },
        { caller: 'b', total: { admitted: 1, refused: 1, completed: 1 } },
      ],
      entrances: [{ entrance: 'cron', total: { admitted: 2 } }],
    })
  })

  it('put each event in its own second, and leave out idle ones', async () => {
    const { clock, enter, figures } = setUp([])
    await clock.advance(999)
    const entry = enter('r')
    await clock.advance(2001)
    entry.exit()
    expect(figures('r').seconds).toMatchObject([
      { atMs: 0, admitted: 1, completed: 0, inFlight: 1 },
      { atMs: 3000, admitted: 0, completed: 1, inFlight: 0 },
    ])
  })

  it('give the last minute by the second, and totals from the start', async () => {
    const { spillway, clock, passes, figures } = setUp([])
    for (let i = 0; i < 100; i++, await clock.advance('1s')) passes('r')
    const starts = (seconds) => seconds.map(({ atMs }) => atMs / 1000)
    expect(starts(figures('r').seconds)).toEqual(Array.from({ length: 60 }, (_, i) => 40 + i))
    expect(starts(spillway.snapshot({ seconds: 2 }).resources[0].seconds)).toEqual([98, 99])
    await clock.advance('1m')
    expect(figures('r')).toMatchObject({ seconds: [], total: { admitted: 100, completed: 100 } })
  })

  it('give percentiles within 10%', async () => {
    const { clock, enter, figures } = setUp([])
    for (const entry of Array.from({ length: 1000 }, () => enter('r'))) {
      await clock.advance(1)
      entry.exit()
    }
    const { responseTime, histogram } = figures('r').total
    expect(responseTime.meanMs).toBe(500.5)
    for (const [name, truth] of Object.entries({ p50Ms: 500, p95Ms: 950, p99Ms: 990 })) {
      expect(Math.abs(responseTime[name] / truth - 1)).toBeLessThan(0.1)
    }
    expect(histogram.reduce((sum, [, count]) => sum + count, 0)).toBe(1000)
  })

  it('come as plain data that later calls leave alone', () => {
    const { spillway, admitted } = setUp([
      { ...limit, by: 'caller' },
      { kind: 'breaker', resource: 'r', maxErrors: 1 },
    ])
    admitted(5, 'r', { caller: '__proto__' })
    const snapshot = spillway.snapshot()
    const copy = JSON.parse(JSON.stringify(snapshot))
    admitted(5, 'r', { caller: '__proto__' })
    expect(snapshot).toEqual(copy)
    expect(snapshot).toMatchObject({ keys: 1, store: undefined, rulesVersion: undefined })
  })
})

describe('the log', () => {
  it('gets one line a second for each resource and rule that refused', async () => {
    const { clock, admitted, warnings } = setUp([{ ...limit, resource: { regex: 'r.' }, by: 'caller' }])
    admitted(1000, 'r1', { caller: 'a' })
    admitted(1, 'r2', { caller: 'a' })
    await clock.advance(999)
    expect(warnings).toEqual([])
    await clock.advance('1m')
    expect(warnings).toEqual([
      'spillway: the rate rule "limit" refused 997 calls to "r1", first for "a"',
      'spillway: the rate rule "limit" refused 1 call to "r2", first for "a"',
    ])
  })

  it('cannot be flooded', async () => {
    const { clock, passes, warnings } = setUp([{ ...limit, resource: { regex: '.*' }, limit: 0 }])
    for (let i = 0; i < 5000; i++) passes(`${i}`.padEnd(1000, '.'))
    await clock.advance('1s')
    expect(warnings).toHaveLength(21)
    expect(warnings[20]).toBe('spillway: other rules and resources refused 4980 more calls')
    expect(warnings[0].length).toBeLessThan(300)
  })

  it('keeps what a client sends on one line, without control characters', async () => {
    const { clock, passes, warnings } = setUp([{ ...limit, resource: { regex: '.*' }, by: 'caller', limit: 0 }])
    passes('a\nb\u001b[2J', { caller: '"\r\u009b\u2028' })
    await clock.advance('1s')
    expect(warnings).toEqual([expect.stringMatching(/^[ -~]+$/)])
  })

  it('gets its last lines on close', async () => {
    const { spillway, clock, admitted, warnings } = setUp([limit])
    admitted(4, 'r')
    await spillway.close()
    expect(warnings).toHaveLength(1)
    await clock.advance('1m')
    expect(warnings).toHaveLength(1)
  })

  it('calls a logger as a method, and is not hurt by one that throws', async () => {
    const logger = {
      lines: 0,
      warn() {
        this.lines++
        throw new Error('disk full')
      },
      error() {},
    }
    const { clock, admitted } = setUp([limit], { logger })
    for (let i = 0; i < 2; i++, await clock.advance('1s')) admitted(4, 'r')
    expect(logger.lines).toBe(2)
  })
})
