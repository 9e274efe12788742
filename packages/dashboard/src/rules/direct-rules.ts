import { randomBytes } from 'node:crypto'
import { type Rule, type RuleRevision, type RuleSet, VersionConflictError, type WriteOptions } from '@spillway/core'
import { HttpError } from '../http-error'
import type { Hub } from '../hub/hub'
import type { Instance } from '../hub/instance'
import { DIRECT_SOURCE } from '../protocol'
import { heldRules } from './held-rules'
import { countOf, FIRST_NOTE, type CurrentRules, type RuleStorage } from './rule-storage'

const MAX_REVISIONS = 20
const NEVER_SAVED: RuleSet = { rules: [], version: 'none' }

/** Each app's revisions, newest first. */
export type Histories = ReadonlyMap<string, readonly RuleRevision[]>

/** Keeps the histories across restarts. */
export interface Archive {
  readonly name: string
  readonly histories: Histories
  save(histories: Histories): Promise<void>
}

/** The rules that the dashboard keeps itself, and sends straight to instances. It sends none until an editor has saved. */
export class DirectRules {
  private histories: Histories
  private lastWrite: Promise<unknown> = Promise.resolve()

  constructor(
    private readonly hub: Hub,
    private readonly archive?: Archive,
  ) {
    this.histories = archive?.histories ?? new Map()
    for (const app of this.histories.keys()) hub.open(app).pinned = true
  }

  storageOf(app: string): RuleStorage {
    return {
      destination: this.archive ? { mode: 'file', name: this.archive.name } : { mode: 'memory' },
      source: {
        name: DIRECT_SOURCE,
        read: () => this.read(app),
        history: () => Promise.resolve([...(this.histories.get(app) ?? [])]),
        write: (rules, options) => {
          const written = this.lastWrite.then(() => this.write(app, rules, options))
          this.lastWrite = written.catch(() => undefined)
          return written
        },
      },
    }
  }

  /** Gives an instance its app's rules, if any were saved. */
  sendRules(app: string, instance: Instance): void {
    const [latest] = this.histories.get(app) ?? []
    if (latest) instance.send({ type: 'rules', set: { rules: latest.rules, version: latest.version } })
  }

  /**
   * With no record of its own it shows what instances hold from an earlier dashboard, so that an edit builds on that.
   * They reach other instances only once an editor saves them: an instance must not be able to set rules.
   */
  private async read(app: string): Promise<CurrentRules> {
    const [latest] = this.histories.get(app) ?? []
    if (latest) return latest
    const held = await heldRules(this.hub.app(app), DIRECT_SOURCE, () => true)
    return held ? { ...held, unrecorded: true } : NEVER_SAVED
  }

  private async write(app: string, rules: readonly Rule[], { replaces, note, text }: WriteOptions): Promise<RuleSet> {
    const { version: current, rules: replaced } = await this.read(app)
    if (current !== replaces) throw new VersionConflictError(replaces, current)
    // The count is for people. The random part keeps versions apart when a dashboard restarts.
    const version = `${countOf(current) + 1}-${randomBytes(4).toString('hex')}`
    const revision = { rules, version, savedAt: Date.now(), note, text }
    // The first save also records what it replaces, so that it can be rolled back.
    const earlier = this.histories.get(app) ?? [
      { rules: replaced, version: current, savedAt: revision.savedAt, note: FIRST_NOTE },
    ]
    const history = [revision, ...earlier].slice(0, MAX_REVISIONS)
    const histories = new Map(this.histories).set(app, history)
    await this.archive?.save(histories).catch((error: Error) => {
      throw new HttpError(500, `Nothing was changed, because the file could not be written: ${error.message}`)
    })
    this.histories = histories
    const target = this.hub.open(app)
    target.pinned = true
    for (const instance of target.connected()) this.sendRules(app, instance)
    return revision
  }
}
