import type { RuleKind } from '@spillway/core'
import type { SkippedGroup } from '../logs/skipped-lines'

// What `spillway replay --json` prints. Times are ISO text in UTC.

/** A client's key, masked if it may be a credential, and its number of refused requests. */
export interface ClientCount {
  readonly key: string
  readonly refused: number
}

interface RuleSummary {
  readonly name: string
  readonly kind: RuleKind
  readonly plan?: string
  readonly dryRun: boolean
  readonly description: string
  readonly topClients: readonly ClientCount[]
}

/** What a rule did. */
export interface ReplayedRule extends RuleSummary {
  readonly notReplayed?: undefined
  readonly matched: number
  /** For a dry run: what it would have refused. */
  readonly refused: number
  readonly clientsRefused: number
  /** Set if there were too many clients to count exactly. */
  readonly approximate?: true
  readonly firstRefusal?: string
  readonly lastRefusal?: string
  /** The refusals in each step of the report's time line. Empty if there were none. */
  readonly refusedOverTime: readonly number[]
  readonly caveats: readonly string[]
}

/** A rule that the log has no data for. Its counts are null, so that it is not taken for one that refuses nothing. */
export interface NotReplayedRule extends RuleSummary {
  /** The reason. */
  readonly notReplayed: string
  readonly matched: null
  readonly refused: null
  readonly clientsRefused: null
}

export type RuleReport = ReplayedRule | NotReplayedRule

/** What one rule file did. Each request is admitted, refused or failed. */
export interface RuleSetReport {
  readonly file: string
  readonly admitted: number
  readonly refused: number
  /** The middleware would have answered these with an error. */
  readonly failed: number
  /** Admitted requests that a dry run would have refused. */
  readonly dryRunRefused: number
  readonly refusedOverTime: readonly number[]
  readonly rules: readonly RuleReport[]
}

/** The requests that one rule file refuses and another admits. */
export interface Difference {
  readonly requests: number
  readonly clients: number
  readonly approximate?: true
  readonly topClients: readonly ClientCount[]
}

/** What the rules of `--against` did, and what changes. */
export interface Comparison extends RuleSetReport {
  readonly newlyRefused: Difference
  readonly newlyAdmitted: Difference
}

/** The result of a replay. */
export interface ReplayReport extends RuleSetReport {
  readonly requests: number
  readonly skipped: number
  readonly firstRequest: string
  readonly lastRequest: string
  /** The steps that all the lists over time have. */
  readonly timeline: { readonly start: string; readonly stepMs: number }
  readonly requestsOverTime: readonly number[]
  readonly against?: Comparison
  readonly skippedLines: readonly SkippedGroup[]
  readonly notes: readonly string[]
}
