import { setTimeout } from 'node:timers/promises'
import { ManualClock } from '@spillway/core'
import { postgresSchema, postgresStore } from '@spillway/sql'
import { Client } from 'pg'
import { PGBOUNCER, PgBouncer } from '../../../test/support/postgres-server.cjs'
import { describeWith } from '../../../test/support/programs'
import { until } from '../../../test/support/redis-server'
import { closeAll, closedLater } from '../../redis/test/support/clients'
import { relayTo } from '../../redis/test/support/relay'
import { admitted, engineOn } from '../../redis/test/support/stores'
import { describeWithPostgres, newTable, poolOn, poolOnClock } from './support/databases'
import { instanceOn, race } from './support/instances'

it.each([
  ['a URL', 'postgres://app:hunter2@db/app'],
  ['settings', { host: 'db', password: 'hunter2' }],
  ['a Client', new Client({ password: 'hunter2' })],
])('refuses %s in place of a pool, and does not repeat the password', (_, pool) => {
  expect(() => postgresStore(pool)).toThrow(/the \w+ given is not a Pool from pg/)
  expect(() => postgresStore(pool)).not.toThrow(/hunter2/)
})

it.each(['a"; DROP TABLE b', 'a.b.c', '', 'a'.repeat(51)])('refuses the table %j', (table) => {
  expect(() => postgresSchema({ table })).toThrow(/table: .* is not a name of up to 50/)
})

describeWithPostgres('postgresStore', (postgres) => {
  let table
  beforeEach(() => void (table = newTable()))
  afterEach(closeAll)

  const instance = (pool = poolOn(postgres.server), options = {}, budget = {}) =>
    instanceOn(postgresStore(pool, { table, timeout: '5s', ...options }), budget)
  const keys = async () =>
    (await postgres.sql(`SELECT key FROM ${table} WHERE key NOT LIKE '$%'`)).map(({ key }) => key)
  const placeOf = ({ host, port, user }, more = {}) => JSON.stringify({ host, port, user, table, ...more })

  /** Gives what unlocks it. */
  async function lockTable() {
    const client = await poolOn(postgres.server).connect()
    await client.query(`BEGIN; LOCK TABLE ${table}`)
    return () => client.query('COMMIT').then(() => client.release())
  }

  it('is exact among processes that start together, with no deadlock and no error', async () => {
    const logged = postgres.server.output.length
    expect(await race('pg', placeOf(postgres.server))).toBe(1_000)
    expect(postgres.server.output.slice(logged)).not.toContain('ERROR')
  })

  it('is exact where transactions are serializable by default', async () => {
    const options = '-c default_transaction_isolation=serializable'
    expect(await race('pg', placeOf(postgres.server, { options }))).toBe(1_000)
  })

  describeWith(PGBOUNCER, 'through PgBouncer in transaction mode', () => {
    it('is exact, and leaves no setting on a connection', async () => {
      const bouncer = await PgBouncer.start(postgres.server)
      closedLater({ close: () => bouncer.kill() })
      expect(await race('pg', placeOf(bouncer))).toBe(1_000)
      const pool = poolOn(bouncer)
      for (let i = 0; i < 6; i++) expect((await pool.query('SHOW lock_timeout')).rows).toEqual([{ lock_timeout: '0' }])
    })
  })

  it('works for a role that cannot make tables, once a migration has', async () => {
    await postgres.sql(`CREATE ROLE app LOGIN; CREATE SCHEMA "App"; GRANT USAGE ON SCHEMA "App" TO app`)
    const { limiter, events, is } = instance(poolOn(postgres.server, { user: 'app' }), { table: 'App.limits' })
    await limiter.take('ada')
    await is('down')
    expect(events[0].error.message).toMatch(/permission denied.*Run postgresSchema\(\) in a migration/)
    const schema = postgresSchema({ table: 'App.limits' })
    await postgres.sql(`${schema}${schema} GRANT SELECT, INSERT, UPDATE, DELETE ON "App".limits TO app`)
    await is('up')
    expect(await instance(undefined, { table: 'App.limits' }).left()).toBe(9)
  })

  it('makes its table again if that is dropped', async () => {
    const { limiter, events } = instance()
    await limiter.take('ada')
    await postgres.sql(`DROP TABLE ${table}`)
    expect([(await limiter.take('ada')).remaining, events]).toEqual([9, []])
  })

  it('keeps any key as text, and no secret as it is', async () => {
    const store = postgresStore(poolOn(postgres.server), { table, timeout: '5s' })
    const { events } = instanceOn(store)
    const rule = { kind: 'rate', limit: 1, window: '1h' }
    const engine = engineOn(store, [
      { ...rule, resource: 'plain', by: 'caller' },
      { ...rule, resource: 'secret', by: 'arg.0' },
    ])
    const callers = [`'); DROP TABLE ${table}; --`.slice(0, 64), 'a"b\\c,{}', 'NULL', 'a\0b', 'é😀', 'x'.repeat(5_000)]
    const enter = (i) => engine.enter('plain', { caller: callers[i] })
    expect([await admitted(6, enter), await admitted(6, enter), events]).toEqual([6, 0, []])
    await engine.enter('secret', { args: ['hunter2'] })
    expect(await keys()).toHaveLength(7)
    expect((await keys()).join()).not.toContain('hunter2')
  })

  it(`goes by the database's clock, however an instance's runs`, async () => {
    const clock = new ManualClock()
    const { limiter } = instance(undefined, { clock }, { limit: 1 })
    await limiter.take('ada')
    await clock.advance('2h')
    expect(await limiter.take('ada')).toMatchObject({ allowed: false, retryAfterMs: expect.closeTo(3_600_000, -5) })
  })

  it('removes expired rows in small steps, and no others', async () => {
    const clock = new ManualClock()
    const open = (budget) =>
      instance(
        poolOnClock(postgres.server, () => clock.now()),
        { clock },
        budget,
      ).limiter
    const brief = open({ window: '1m' })
    await admitted(700, (i) => brief.take(i))
    await postgres.sql(`CREATE TABLE steps (rows bigint);
      CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO steps SELECT count(*) FROM gone; RETURN NULL; END';
      CREATE TRIGGER note AFTER DELETE ON ${table} REFERENCING OLD TABLE AS gone EXECUTE FUNCTION note()`)
    await open({ window: '1h' }).take('ada')
    await clock.advance('5m')
    await open({}).take('bob')
    await until(async () => (await keys()).length === 2)
    expect(await postgres.sql('SELECT max(rows)::int FROM steps')).toEqual([{ max: 250 }])
  })

  it('sends nothing while it is idle, and connects again with no outage', async () => {
    const pool = poolOn(postgres.server, { idleTimeoutMillis: 50 })
    const { limiter, events } = instance(pool)
    await limiter.take('ada')
    await until(() => pool.totalCount === 0)
    const acquired = jest.fn()
    pool.on('acquire', acquired)
    await setTimeout(1_200)
    expect(acquired).not.toHaveBeenCalled()
    expect([(await limiter.take('ada')).remaining, events]).toEqual([8, []])
  })

  it('never writes over a row of a later format', async () => {
    await instance().limiter.take('ada')
    await postgres.sql(`UPDATE ${table} SET state = set_byte(state, 0, 2) WHERE key NOT LIKE '$%'`)
    const { limiter, events, is } = instance()
    await limiter.take('ada')
    await is('down')
    expect(events[0].error).toMatchObject({ code: 'ERR_SPILLWAY_ROW_FORMAT' })
    expect(await postgres.sql(`SELECT 1 FROM ${table} WHERE get_byte(state, 0) = 2`)).toHaveLength(1)
  })

  it('goes on from its counts while the server is down, and writes them back', async () => {
    const { limiter, events, is } = instance()
    await admitted(4, () => limiter.take('ada'))
    await postgres.server.crash()
    expect(await admitted(3, () => limiter.take('ada'))).toBe(3)
    await is('down')
    expect(events[0].error).toMatchObject({ code: 'ERR_SPILLWAY_POSTGRES_UNAVAILABLE' })
    expect((await limiter.take('ada')).remaining).toBe(2)
    await postgres.server.restart()
    await is('up')
    expect(await instance().left()).toBe(2)
  })

  it.each([
    ['read-only', 'read_only_sql_transaction', /Connect to the primary/],
    ['full', 'disk_full', /Free some space/],
  ])('says what to do when the database is %s', async (_, condition, advice) => {
    const { limiter, events, is } = instance()
    await limiter.take('ada')
    await postgres.sql(`CREATE FUNCTION ${table}() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ${condition}; END';
      CREATE TRIGGER fail BEFORE INSERT OR UPDATE ON ${table} EXECUTE FUNCTION ${table}()`)
    expect((await limiter.take('ada')).remaining).toBe(8)
    await is('down')
    expect(events[0].error.message).toMatch(advice)
    await postgres.sql(`DROP TRIGGER fail ON ${table}`)
    await is('up')
    expect(await instance().left()).toBe(8)
  })

  it('takes two connections at most while its table is locked, and charges each call once', async () => {
    const pool = poolOn(postgres.server)
    const { limiter, events, is } = instance(pool, { timeout: '300ms' }, { limit: 100 })
    await limiter.take('ada')
    const unlock = await lockTable()
    let [calls, most] = [1, 0]
    for (; events.length === 0; calls += 3) {
      await admitted(3, () => limiter.take('ada'))
      most = Math.max(most, pool.totalCount + pool.waitingCount)
    }
    await unlock()
    expect(events[0].error.message).toMatch(/another session has locked/)
    await is('up')
    expect([most <= 2, await instance(undefined, {}, { limit: 100 }).left()]).toEqual([true, 100 - calls])
  })

  it.each([
    ['a lock', () => lockTable()],
    ['the pool', (pool) => pool.connect().then((client) => () => client.release())],
  ])('runs no batch that has waited for %s past its deadline', async (_, holdUp) => {
    const pool = poolOn(postgres.server, { max: 1 })
    const { limiter } = instance(pool, { timeout: '300ms', onOutage: 'deny' })
    await until(async () => (await limiter.take('ada')).allowed)
    const goOn = await holdUp(pool)
    expect(await limiter.take('bob')).toMatchObject({ unavailable: true })
    await setTimeout(50)
    await goOn()
    await until(async () => !(await limiter.peek('bob')).unavailable)
    expect(await keys()).toHaveLength(1)
  })

  it('charges once for a transaction whose reply is lost', async () => {
    const relay = await relayTo(postgres.server)
    const { limiter, is } = instance(poolOn(relay))
    await limiter.take('ada')
    relay.loseReplyTo(/journal/)
    expect(await admitted(3, () => limiter.take('ada'))).toBe(3)
    await is('up')
    expect(await instance().left()).toBe(6)
  })

  it.each(['commands', 'replies'])('charges once when the network drops its %s', async (what) => {
    const relay = await relayTo(postgres.server)
    const { limiter, is } = instance(poolOn(relay), { timeout: '300ms' })
    await limiter.take('ada')
    relay.drop(what)
    expect(await admitted(3, () => limiter.take('ada'))).toBe(3)
    await is('down')
    relay.cut()
    await is('up')
    expect(await instance().left()).toBe(6)
  })
})
