// Instances make calls while real servers fail. Afterwards each run's history is held against what Redis has counted.
import { setTimeout } from 'node:timers/promises'
import { describeWithRedis, RedisCluster, RedisServer, startSentinel, until } from '../../../test/support/redis-server'
import { CLIENTS, closeAll, closedLater, FAILOVER_CLIENTS, MAIN_CLIENTS } from './support/clients'
import { relayTo } from './support/relay'
import { engineOn, instanceOn } from './support/stores'

const LIMIT = 1_000_000
const KEYS = Array.from({ length: 24 }, (_, i) => `client ${i}`)
/** No decision takes longer than this on a machine that is busy. Nothing else about time is asserted. */
const HANG_MS = 5_000

const rule = (name, fields) => ({
  kind: 'rate',
  name,
  resource: name,
  by: 'caller',
  limit: LIMIT,
  window: '1h',
  ...fields,
})
/** The first is served from reservations, and the last has half of its calls refunded. */
const RULES = [
  rule('plain'),
  rule('banning', { banFor: '1h', algorithm: 'fixed-window' }),
  rule('refunded', { count: 'failures' }),
]

/** Two instances under steady load, and the calls that they have admitted and not refunded. */
class Run {
  counted = new Map()
  private running = false
  private callers = []

  constructor(connect, options = {}) {
    this.connect = () => instanceOn(connect(), { timeout: '200ms', ...options })
    this.instances = [this.connect(), this.connect()]
    this.engines = this.instances.map(({ store }) => engineOn(store, RULES))
    closedLater({ close: () => this.pause() })
  }

  async load(forMs = 300) {
    if (!this.running) {
      this.running = true
      this.callers = this.engines.flatMap((engine) => [0, 1, 2, 3].map((offset) => this.call(engine, offset)))
    }
    await setTimeout(forMs)
  }

  /** Ends the load, and waits until reservations have been handed back. */
  async pause() {
    this.running = false
    await Promise.all(this.callers)
    const lookUpAll = () => Promise.all(this.engines.flatMap((engine) => KEYS.map((key) => engine.peek(key))))
    // A look-up hands back an open reservation. One that the last call asked for is open only after the first look-up.
    await lookUpAll()
    await lookUpAll()
  }

  is(status) {
    return Promise.all(this.instances.map(({ is }) => is(status)))
  }

  /** For each key of each rule: what Redis has counted, less what it should have. */
  async errors() {
    await this.pause()
    await until(() => this.instances.every(({ statuses }) => statuses.at(-1) !== 'down'), 40_000)
    for (const { store } of this.instances) await store.close()
    const warnings = this.instances.flatMap(({ warnings }) => warnings)
    expect(warnings.filter((line) => !line.includes('WARN_SPILLWAY_STORE_LATE'))).toEqual([])
    const checker = this.connect()
    const engine = engineOn(checker.store, RULES)
    const errors = []
    for (const name of RULES.map(({ name }) => name)) {
      for (const key of KEYS) {
        const [{ remaining }] = await engine.peek(key, name)
        errors.push(LIMIT - remaining - (this.counted.get(`${name} ${key}`) ?? 0))
      }
    }
    expect([checker.statuses, this.counted.size]).toEqual([[], errors.length])
    return new Set(errors)
  }

  /** The same, after the outage has ended and the load has gone on for a while. */
  async errorsOnceUp() {
    await this.is('up')
    await this.load()
    return this.errors()
  }

  private async call(engine, offset) {
    for (let i = offset * 101; this.running; i++) {
      const [{ name }, caller] = [RULES[Math.floor(i / KEYS.length) % RULES.length], KEYS[i % KEYS.length]]
      const startedAt = performance.now()
      const entry = await engine.enter(name, { caller })
      expect([entry.blocked, performance.now() - startedAt < HANG_MS]).toEqual([undefined, true])
      const isRefunded = name === 'refunded' && i % 5 < 2
      if (i % 4 === 0) await setTimeout(2)
      entry.exit(isRefunded ? undefined : new Error('failed'))
      if (!isRefunded) this.counted.set(`${name} ${caller}`, (this.counted.get(`${name} ${caller}`) ?? 0) + 1)
    }
  }
}

const EXACT = new Set([0])

describeWithRedis('no call is counted twice or lost, and none hangs', () => {
  let servers
  afterEach(async () => {
    await closeAll()
    await servers.kill()
  })

  describe.each(MAIN_CLIENTS)('on %s', (name) => {
    const { sentinel, cluster } = FAILOVER_CLIENTS[name]

    it('through a relay that delays, drops and cuts', async () => {
      const relay = await relayTo((servers = await RedisServer.start()))
      const run = new Run(() => CLIENTS[name](relay))
      await run.load()
      let replies = 0
      relay.delay(() => (++replies % 50 === 0 ? 300 : 0))
      await run.load(1_200)
      relay.delay(() => 0)
      for (const [what, forMs] of [
        ['replies', 50],
        ['commands', 50],
        ['replies', 900],
        ['commands', 900],
        ['replies', 300],
      ]) {
        relay.drop(what)
        await run.load(forMs)
        relay.cut()
        await run.load(450)
      }
      expect(await run.errors()).toEqual(EXACT)
      expect(run.instances[0].statuses).toContain('down')
    }, 90_000)

    it('through a crash under load, and a restart with its data', async () => {
      servers = await RedisServer.start(['--appendonly', 'yes', '--appendfsync', 'always'])
      const run = new Run(() => CLIENTS[name](servers))
      await run.load()
      await servers.crash()
      await run.is('down')
      await servers.restart()
      expect(await run.errorsOnceUp()).toEqual(EXACT)
    }, 90_000)

    it('since a crash, through a restart without its data', async () => {
      servers = await RedisServer.start()
      const run = new Run(() => CLIENTS[name](servers))
      await run.load()
      await run.pause()
      await servers.kill()
      run.counted.clear()
      await run.load()
      await run.is('down')
      await servers.restart()
      expect(await run.errorsOnceUp()).toEqual(EXACT)
    }, 90_000)

    // Replication is asynchronous, so the load rests until the replica has caught up: what it lacks is lost to Redis.
    it('through a Sentinel failover', async () => {
      servers = await startSentinel()
      const run = new Run(() => sentinel(servers.sentinel))
      await run.load(600)
      await run.pause()
      await servers.master.replicatedTo(servers.replica)
      await servers.master.kill()
      await run.load()
      await run.is('down')
      expect(await run.errorsOnceUp()).toEqual(EXACT)
    }, 90_000)

    it('when a Cluster master is killed, and the keys of the others stay shared', async () => {
      servers = await RedisCluster.start()
      const [master] = servers.masters
      const replica = await servers.addReplica(master)
      // Otherwise Redis itself refuses every key while one slot has no master.
      for (const node of [...servers.masters, replica])
        await node.command('CONFIG SET cluster-require-full-coverage no')
      await replica.command('CONFIG SET cluster-replica-no-failover yes')
      const run = new Run(() => cluster(servers))
      await run.load(600)
      await run.pause()
      await master.replicatedTo(replica)
      await master.kill()
      await run.load()
      await run.is('down')

      const [one, other] = run.instances.map(({ limiter }) => limiter)
      const keys = Array.from({ length: 90 }, (_, i) => `other ${i}`)
      await Promise.all(keys.map((key) => one.take(key, 10)))
      const shared = (await Promise.all(keys.map((key) => other.peek(key)))).filter(({ allowed }) => !allowed)
      expect(shared.length).toBeGreaterThan(45)
      expect(shared.length).toBeLessThan(75)

      await replica.command('CONFIG SET cluster-replica-no-failover no')
      expect(await run.errorsOnceUp()).toEqual(EXACT)
    }, 90_000)

    it('while a slot is migrated', async () => {
      servers = await RedisCluster.start()
      const run = new Run(() => cluster(servers), { prefix: '{shop}:' })
      await run.load(600)
      await servers.moveSlotOf('{shop}', () => run.load(15))
      await run.load()
      expect(await run.errors()).toEqual(EXACT)
    }, 90_000)
  })
})
