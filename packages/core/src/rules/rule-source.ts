import type { Rule } from './rule'

/** One version of a source's rules. */
export interface RuleSet {
  readonly rules: readonly Rule[]
  /** Tells this set from the source's others. */
  readonly version: string
  /** The same rules as a rule file, with its comments, from a source that keeps one. */
  readonly text?: string
}

/** What a source tells the engine that follows it. */
export interface RuleListener {
  /** Puts a whole set in force. One that is invalid is reported, and the last good one stays. */
  update(set: RuleSet): void
  /** Reports that the source could not be read. The last good set stays. */
  error(error: unknown): void
}

/** Stops watching a source. */
export type Unwatch = () => void | Promise<void>

/** Somewhere that rules live and change: a file, Redis, a config centre. */
export interface RuleSource {
  /** Names the source in logs and events. */
  readonly name: string
  /** Gives the listener the present set, if there is one, and each later one. To stop start-up, reject. */
  watch(listener: RuleListener): Promise<Unwatch>
}

/** A set as it was saved. */
export interface RuleRevision extends RuleSet {
  /** Milliseconds since the Unix epoch. */
  readonly savedAt: number
  readonly note?: string
}

/** What `write` takes besides the rules. */
export interface WriteOptions {
  /** The version that was read. */
  readonly replaces: string
  readonly note?: string
  /** The same rules as a rule file, for a source that can keep its comments and layout. */
  readonly text?: string
}

/** A source that can be edited, by the dashboard for one. */
export interface WritableRuleSource extends RuleSource {
  /** The present set. A source that was never written to has no rules, and a version all the same. */
  read(): Promise<RuleSet>
  /** Validates and saves a set. Rejects with a `VersionConflictError` unless `replaces` is the present version. */
  write(rules: readonly Rule[], options: WriteOptions): Promise<RuleSet>
  /** The latest revisions, newest first, starting with the present one. To roll back, write one's rules again. */
  history(): Promise<RuleRevision[]>
  /** Why it cannot be written to now, if that is known before trying. */
  whyReadOnly?(): Promise<string | undefined>
}

/** Somebody else saved the rules after they were read. */
export class VersionConflictError extends Error {
  override readonly name = 'VersionConflictError'
  readonly code = 'ERR_SPILLWAY_VERSION_CONFLICT'

  constructor(
    readonly replaces: string,
    readonly present: string,
  ) {
    super(`The rules are at version ${present}, not ${replaces}. Read them again, and redo the change.`)
  }
}
