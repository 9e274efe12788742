import { randomBytes } from 'node:crypto'
import {
  ConfigError,
  type Duration,
  parseRules,
  type Rule,
  type RuleListener,
  type RuleRevision,
  type RuleSet,
  type Unwatch,
  VersionConflictError,
  type WritableRuleSource,
  type WriteOptions,
} from '@spillway/core'
import { type Cancel, field, parseOptions, RequestQueue, systemClock, toMs, Unanswered } from '@spillway/core/store'
import { Connection, type RedisClient } from '../connection/connection'
import { DEFAULT_PREFIX, PREFIX } from '../connection/prefix'
import type { Script } from '../connection/script'
import { fromDocument, toDocument } from './rule-document'
import { NO_VERSION, READ, REVISIONS_KEPT, WRITE } from './rule-scripts'

/** What `redisSource` takes. */
export interface RedisSourceOptions {
  /** Whose rules these are. Instances and editors with the same name share them. */
  readonly app: string
  /** Starts the key's name. Default `'spillway:'`. */
  readonly prefix?: string
  /** How long a read or a write waits for Redis. Default `'1s'`. */
  readonly timeout?: Duration
}

const FIELDS = { app: field.text(), prefix: PREFIX, timeout: field.optional(field.duration()) }
const WRITE_FIELDS = {
  replaces: field.text(),
  note: field.optional(
    field.custom('text of at most 1000 characters', (note) => typeof note === 'string' && note.length <= 1_000),
  ),
  text: field.unquoted(field.optional(field.custom('text', (text) => typeof text === 'string'))),
}

/** Polling needs no second connection, and cannot miss a change as a subscriber can. */
const POLL_MS = 250

/** Whether Redis has gone back from one revision to another, as it does when it loses some of its data. */
function isOlder(present: RuleRevision, held: RuleRevision): boolean {
  return parseInt(present.version, 10) < parseInt(held.version, 10) && present.savedAt < held.savedAt
}

class RedisSource implements WritableRuleSource {
  private readonly requests: RequestQueue
  /** While it is followed: the latest revision that it has seen or saved, which it puts back if Redis loses it. */
  private held: RuleRevision | undefined
  private watchers = 0
  private readonly unanswered = new Unanswered()

  constructor(
    readonly name: string,
    private readonly connection: Connection,
    private readonly key: string,
    timeoutMs: number,
  ) {
    this.requests = new RequestQueue(connection, timeoutMs)
  }

  async read(): Promise<RuleSet> {
    const [present, document] = await this.fetch('', 1)
    const { rules = [], version = NO_VERSION, text } = (await this.latest(present, document)) ?? {}
    return { rules, version, ...(text !== undefined && { text }) }
  }

  async write(input: readonly Rule[], options: WriteOptions): Promise<RuleSet> {
    const { replaces, note, text } = parseOptions('write options', WRITE_FIELDS, options)
    const rules = parseRules(input)
    // The count is for people. The random part keeps versions apart when an emptied Redis counts from 1 again.
    const version = `${parseInt(replaces, 10) + 1}-${randomBytes(6).toString('hex')}`
    const revision = { version, savedAt: Date.now(), note, rules, text }
    const present = String(await this.run(WRITE, [replaces, version, toDocument(revision)]))
    if (present !== version) throw new VersionConflictError(replaces, present)
    if (this.watchers > 0) this.held = revision
    return { rules, version }
  }

  async history(): Promise<RuleRevision[]> {
    const [, ...documents] = await this.fetch('', REVISIONS_KEPT)
    return documents.map(fromDocument)
  }

  async watch(listener: RuleListener): Promise<Unwatch> {
    let known = NO_VERSION
    let watching = true
    let failing = false
    let cancel: Cancel | undefined

    const check = async (): Promise<void> => {
      const [version, document] = await this.fetch(known, 1)
      failing = false
      if (!watching || version === known) return
      const before = known
      // A document that cannot be read is reported once.
      const revision = await this.latest(version, document).catch((error: unknown) => {
        if (error instanceof ConfigError) known = version
        throw error
      })
      known = revision?.version ?? version
      if (watching && revision && known !== before) listener.update(revision)
    }
    const report = (error: unknown): void => {
      if (watching && !failing) listener.error(error)
      failing = true
    }
    const poll = async (): Promise<void> => {
      const { state } = this.connection
      // A client that its owner has closed is no fault to report, and one that is disconnected needs reporting only once.
      if (!this.unanswered.isStuck && (failing ? state === 'ready' : state !== 'closed')) await check().catch(report)
      pollLater()
    }
    const stop = (): void => {
      if (watching && --this.watchers === 0) this.held = undefined
      watching = false
      cancel?.()
    }
    const pollLater = (): void => {
      if (watching) cancel = systemClock.schedule(POLL_MS, () => void poll(), { background: true })
    }

    this.watchers++
    await check().catch((error: unknown) => {
      if (error instanceof ConfigError) {
        stop()
        throw error
      }
      report(error)
    })
    pollLater()
    return stop
  }

  /** The revision in Redis or, if Redis has lost a later one that is held here, that one, once it has been put back. */
  private async latest(version: string, document?: string): Promise<RuleRevision | undefined> {
    const { held } = this
    const present = document === undefined ? undefined : fromDocument(document)
    if (held && (!present || isOlder(present, held))) {
      await this.run(WRITE, [version, held.version, toDocument(held)])
      return held
    }
    if (this.watchers > 0) this.held = present
    return present
  }

  private async fetch(known: string, count: number): Promise<[version: string, ...documents: string[]]> {
    const reply = (await this.run(READ, [known, String(count)])) as unknown[]
    return reply.map(String) as [string, ...string[]]
  }

  private run(script: Script, args: string[]): Promise<unknown> {
    return this.requests.request(async (progress) =>
      this.unanswered.track(this.connection.run(script, [this.key], args, progress)),
    )
  }
}

/**
 * An app's rules, kept in Redis with their history. Every instance that follows them has a change within a second.
 *
 * @example
 * const source = redisSource(redis, { app: 'shop' })
 * await spillway.follow(source)
 *
 * const { rules, version } = await source.read()
 * await source.write([...rules, { kind: 'concurrency', resource: 'report', limit: 4 }], { replaces: version })
 */
export function redisSource(client: RedisClient, options: RedisSourceOptions): WritableRuleSource {
  const connection = Connection.of(client, 'redisSource client')
  const { app, prefix = DEFAULT_PREFIX, timeout = '1s' } = parseOptions('redisSource options', FIELDS, options)
  return new RedisSource(`redis:${app}`, connection, `${prefix}rules:${encodeURIComponent(app)}`, toMs(timeout))
}
