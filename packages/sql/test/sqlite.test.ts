import { setTimeout } from 'node:timers/promises'
import { ManualClock } from '@spillway/core'
import { sqliteStore } from '@spillway/sql'
import { until } from '../../../test/support/redis-server'
import { closeAll } from '../../redis/test/support/clients'
import { admitted } from '../../redis/test/support/stores'
import { describeWithSqlite, newFile, onClock } from './support/databases'
import { instanceOn, race, startProcess } from './support/instances'

it(`refuses a file's name in place of a database`, () => {
  expect(() => sqliteStore('limits.db')).toThrow(/is not a database of better-sqlite3 or node:sqlite/)
})

describeWithSqlite('sqliteStore', ({ driver, open }) => {
  let file
  beforeEach(() => void (file = newFile()))
  afterEach(closeAll)

  const instance = (db = open(file), options = {}, budget = {}) => instanceOn(sqliteStore(db, options), budget)
  const rowsIn = (db) => db.prepare(`SELECT count(*) AS n FROM spillway_counts WHERE key NOT LIKE '$%'`).get().n

  it('is exact among processes that start together, and reports no outage', async () => {
    expect(await race(driver, file)).toBe(1_000)
  })

  it('has all that it acknowledged after kill -9', async () => {
    const { child, lines, closed } = startProcess('count', driver, file)
    await until(() => lines().length >= 500)
    child.kill('SIGKILL')
    await closed
    const db = open(file)
    expect({ ...db.prepare('PRAGMA integrity_check').get() }).toEqual({ integrity_check: 'ok' })
    const used = 100_000 - (await instance(db, {}, { limit: 100_000, algorithm: 'fixed-window' }).left())
    expect([lines().length, lines().length + 1]).toContain(used)
  })

  it('waits for a lock with the event loop free, and calls that no outage', async () => {
    const { limiter, events } = instance(undefined, { timeout: '20s', onOutage: 'deny' })
    await limiter.take('ada')
    const other = open(file)
    other.exec('BEGIN IMMEDIATE')
    const taking = limiter.take('ada')
    // With the event loop blocked, this lock would never be given up.
    await setTimeout(200)
    other.exec('COMMIT')
    expect([(await taking).remaining, events]).toEqual([8, []])
  })

  it.each([
    ['locked', () => open(file), /another connection has locked/],
    [`in its owner's transaction`, (db) => db, /Give the store its own/],
  ])('limits by itself while it is %s, and writes that back', async (_, holderOf, message) => {
    const db = open(file)
    const { limiter, events, is } = instance(db, { timeout: '50ms' }, { limit: 100 })
    await until(async () => (await limiter.take('bob')) && rowsIn(db) > 0)
    const holder = holderOf(db)
    holder.exec('BEGIN IMMEDIATE')
    let calls = 0
    for (; events.length === 0; calls++) expect((await limiter.take('ada')).allowed).toBe(true)
    expect([events[0].error.message, rowsIn(db)]).toEqual([expect.stringMatching(message), 1])
    holder.exec('ROLLBACK')
    await is('up')
    expect(await instance(undefined, {}, { limit: 100 }).left()).toBe(100 - calls)
  })

  it('says that it is full, and writes back when there is room', async () => {
    const db = open(file)
    const { limiter, events, is } = instance(db)
    await limiter.take('ada')
    db.exec('PRAGMA max_page_count = 1')
    expect(await admitted(500, (i) => limiter.take(i))).toBe(500)
    await is('down')
    expect(events[0].error).toMatchObject({
      code: 'ERR_SPILLWAY_SQLITE_UNAVAILABLE',
      message: expect.stringMatching(/is full. Free some space/),
    })
    await setTimeout(1_000)
    db.exec('PRAGMA max_page_count = 10000')
    await until(() => rowsIn(db) === 501)
    await is('up')
    expect(events.map(({ status }) => status)).toEqual(['down', 'up'])
    expect(await instance().left('499')).toBe(9)
  })

  it('says that it is read-only', async () => {
    await instance().limiter.take('ada')
    const { limiter, events, is } = instance(open(file, { readOnly: true }))
    expect(await admitted(12, () => limiter.take('bob'))).toBe(10)
    await is('down')
    expect(events[0].error.message).toMatch(/readonly.*Open it for writing/)
  })

  it('turns on WAL, and makes its table again if that is dropped', async () => {
    const db = open(file)
    const { limiter, events } = instance(db)
    await limiter.take('ada')
    expect(db.prepare('PRAGMA journal_mode').get().journal_mode).toBe('wal')
    open(file).exec('DROP TABLE spillway_counts')
    expect([(await limiter.take('ada')).remaining, events]).toEqual([9, []])
  })

  it('removes expired rows, and no others', async () => {
    const clock = new ManualClock()
    const limiterOf = (budget) =>
      instance(
        onClock(open(file), () => clock.now()),
        { clock },
        budget,
      ).limiter
    const brief = limiterOf({ window: '1m' })
    await admitted(700, (i) => brief.take(i))
    await limiterOf({}).take('ada')
    await clock.advance('5m')
    const later = limiterOf({})
    await later.take('bob')
    const db = open(file)
    await until(() => rowsIn(db) === 2)
    expect((await later.peek('ada')).remaining).toBe(9)
  })

  it('counts reservations, and gets back what they leave', async () => {
    const budget = { limit: 100_000, window: '1h' }
    const [one, other] = [instance(undefined, {}, budget), instance(undefined, {}, budget)]
    for (let i = 0; i < 300; i++) await one.limiter.take('ada')
    expect(await other.left()).toBeLessThan(99_700)
    await one.store.close()
    expect(await other.left()).toBe(99_700)
  })

  it('closes after its connection, with a reservation open, and logs what is lost', async () => {
    const [db, warn] = [open(file), jest.fn()]
    const { limiter, store } = instance(db, {}, { limit: 100_000, logger: { warn, error: warn } })
    for (let i = 0; i < 20; i++) await limiter.take('ada')
    db.close()
    await store.close()
    expect(warn.mock.calls).toEqual([[expect.stringContaining('WARN_SPILLWAY_WRITE_BACK_LOST')]])
  })

  it('warns of a call that it decides alone, before any outage', async () => {
    const warn = jest.fn()
    const { limiter, events } = instance(undefined, { timeout: '50ms' }, { logger: { warn, error: warn } })
    open(file).exec('BEGIN IMMEDIATE')
    await limiter.take('ada')
    expect([warn.mock.calls, events]).toEqual([[[expect.stringContaining('WARN_SPILLWAY_STORE_LATE')]], []])
  })

  it(`ends other instances' remembered refusals after a reset`, async () => {
    const [one, other] = [instance(), instance()]
    expect(await admitted(12, () => one.limiter.take('ada'))).toBe(10)
    await other.limiter.reset('ada')
    await until(async () => (await one.limiter.take('ada')).allowed, 5_000)
    expect(await other.left()).toBe(9)
  })
})
