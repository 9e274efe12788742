import { setTimeout as sleep } from 'node:timers/promises'
import {
  ConfigError,
  type Rule,
  type RuleRevision,
  type RuleSet,
  VersionConflictError,
  type WriteOptions,
} from '@spillway/core'
import { systemClock } from '@spillway/core/internal'
import { HttpError } from '../http-error'
import type { App } from '../hub/app'
import { heldRules } from './held-rules'
import { isSame, withMissing } from './merge'
import { countOf, FIRST_NOTE, type CurrentRules, type RuleStorage } from './rule-storage'

/** After a write that failed with no clear answer: for how long, and how often, the history is searched for it. */
const CHECK_FOR_MS = 3_000
const CHECK_EVERY_MS = 250

/** Reads and writes an app's rules. It copes with storage that has lost them, cannot be reached, or answers late. */
export class StoredRules {
  /** The history as it was last read. */
  knownHistory: readonly RuleRevision[] = []
  /** Versions that only instances held, and that a save has since built on. */
  private readonly superseded = new Set<string>()

  constructor(
    private readonly app: App,
    private readonly storage: RuleStorage,
  ) {}

  /** When Redis has lost rules that instances still have, an edit must build on those, or saving would drop them. */
  async read(): Promise<CurrentRules & { readonly storedVersion?: string }> {
    const { source, destination } = this.storage
    const stored = await source.read()
    if (destination.mode !== 'source') return stored
    const isLost = (version: string): boolean =>
      countOf(version) > countOf(stored.version) && !this.superseded.has(version)
    const held = await heldRules(this.app, source.name, isLost)
    if (!held) return stored
    const rules = withMissing(held.rules, stored.rules)
    return { rules, version: held.version, unrecorded: true, storedVersion: stored.version }
  }

  /** Newest first. Redis keeps no revision from before the first save, when it had no rules. */
  async history(): Promise<readonly RuleRevision[]> {
    const revisions = await this.storage.source.history()
    const oldest = revisions.at(-1)
    const startsEmpty = this.storage.destination.mode === 'source' && oldest && countOf(oldest.version) === 1
    const empty = startsEmpty ? [{ rules: [], version: '0', savedAt: oldest.savedAt, note: FIRST_NOTE }] : []
    return (this.knownHistory = [...revisions, ...empty])
  }

  /** The version that took the place of another, if it has these rules. */
  async successorOf(version: string, { rules, text }: Omit<RuleSet, 'version'>): Promise<string | undefined> {
    const history = await this.history()
    const next = history[history.findIndex((revision) => revision.version === version) - 1]
    const hasText = text === undefined || next?.text === undefined || next.text.replaceAll('\r\n', '\n') === text
    return next && hasText && isSame(next.rules, rules) ? next.version : undefined
  }

  /** Gives the new version. If it rejects with a 504, whether the rules were saved is not known. */
  async write(
    current: Awaited<ReturnType<StoredRules['read']>>,
    rules: readonly Rule[],
    options: Omit<WriteOptions, 'replaces'>,
  ): Promise<string> {
    let replaces = current.version
    if (current.storedVersion !== undefined) {
      replaces = await this.writeOnce(current.rules, { replaces: current.storedVersion, note: 'What instances held' })
      this.superseded.add(current.version)
    }
    return this.writeOnce(rules, { ...options, replaces })
  }

  private async writeOnce(rules: readonly Rule[], options: WriteOptions): Promise<string> {
    const find = (): Promise<string | undefined> => this.successorOf(options.replaces, { rules, text: options.text })
    try {
      return (await this.storage.source.write(rules, options)).version
    } catch (error) {
      if (error instanceof HttpError || error instanceof ConfigError) throw error
      if (!(error instanceof VersionConflictError)) return this.confirmWrite(find, error as Error)
      // The same save may have been sent twice.
      const version = await find()
      if (version === undefined) throw error
      return version
    }
  }

  private async confirmWrite(find: () => Promise<string | undefined>, { message }: Error): Promise<string> {
    const endsAt = systemClock.now() + CHECK_FOR_MS
    for (;;) {
      const version = await find().catch(() => null)
      if (version) return version
      if (systemClock.now() < endsAt) await sleep(CHECK_EVERY_MS)
      else if (version === undefined) throw new HttpError(502, `Nothing was saved: ${message}`)
      else throw new HttpError(504, `It is not known yet whether this was saved: ${message}. It is safe to save again.`)
    }
  }
}
