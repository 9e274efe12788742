// What the HTTP API answers, as the page sees it too.
import type { ConfigIssue, Rule, RuleInForce, RuleKind } from '@spillway/core'
import type { Answer, Client, Refusal, Status } from './protocol'

export interface AppsView {
  readonly apps: readonly { readonly name: string; readonly instances: number; readonly unwell: number }[]
}

/** Sums over the last minute, except `inFlight`, which is the current value. */
export interface Summary {
  readonly admitted: number
  readonly refused: number
  readonly errors: number
  readonly meanMs: number | null
  readonly inFlight: number
}

/** `late` is connected but not reporting; `degraded` has lost its store or rejected its rules. */
export type Health = 'healthy' | 'degraded' | 'late' | 'gone'

export interface InstanceView
  extends Summary, Partial<Pick<Status, 'eventLoopDelayMs' | 'cpu' | 'keys' | 'store' | 'storeBacklog'>> {
  readonly id: string
  readonly name: string
  readonly health: Health
  readonly lastSeenMsAgo: number
  readonly rulesVersion?: string
  /** A source whose latest rules it rejected. */
  readonly rejectedSource?: string
}

/** One value a second, oldest first. Null where nothing was measured. */
export type Points = (number | null)[]

export interface RulePoints {
  readonly rule: string
  readonly dryRun: boolean
  readonly points: Points
}

/** Requests come from outside. Calls are what the app does through `run`, for a request or not. */
export type CallKind = 'requests' | 'calls'

export interface ChartsView {
  /** What is counted, and what else could be. */
  readonly of: CallKind
  readonly kinds: readonly CallKind[]
  /** When the last point's second ended, in milliseconds since the Unix epoch. */
  readonly endsAt: number
  /** How long until there is another point. */
  readonly nextInMs: number
  readonly admitted: Points
  readonly refused: Points
  readonly errors: Points
  readonly completed: Points
  readonly meanMs: Points
  readonly p95Ms: Points
  readonly inFlight: Points
  readonly byRule: readonly RulePoints[]
  /** Summed over instances. */
  readonly autoLimits: readonly { readonly rule: string; readonly limit: Points; readonly inFlight: Points }[]
  /** How many reported each second. */
  readonly instances: number[]
  /** Those that have stopped reporting, with when they last did. */
  readonly missing: readonly { readonly name: string; readonly health: Health; readonly since: number }[]
  /** Of the worst instance. */
  readonly eventLoopDelayMs: Points
  readonly maxCpu: Points
  readonly meanCpu: Points
}

/** What a rule refused in the last minute, or would have. */
export interface RuleCount {
  readonly rule: string
  readonly dryRun: boolean
  readonly count: number
}

export interface ResourceView extends Summary {
  readonly resource: string
  readonly inbound: boolean
  readonly byRule: readonly RuleCount[]
}

export interface CallerView extends Summary {
  readonly resource: string
  readonly caller: string
}

export interface RefusalView extends Refusal {
  /** Milliseconds since the Unix epoch. */
  readonly at: number
  readonly instance: string
}

export interface BreakerView {
  readonly rule: string
  readonly resource: string
  /** How many instances have it in each state. */
  readonly states: Record<Status['breakers'][number]['state'], number>
  /** On how many it is held by hand. */
  readonly forced: number
}

export interface RuleActivity extends RuleCount {
  /** Where it refused most, of `resourceCount` places. */
  readonly resources: readonly { readonly resource: string; readonly count: number }[]
  readonly resourceCount: number
  /** The keys that it refused most. */
  readonly clients: readonly string[]
}

/** Something that an operator has done. */
export interface ActionView {
  /** Milliseconds since the Unix epoch. */
  readonly at: number
  readonly what: string
  readonly where: string
  /** Why some instances did not do it. */
  readonly failures: readonly string[]
}

export interface ActivityView {
  /** How many instances have reported. */
  readonly instances: number
  readonly byRule: readonly RuleActivity[]
  readonly refusals: readonly RefusalView[]
  readonly breakers: readonly BreakerView[]
  readonly queues: Status['queues']
  readonly pauses: readonly (Status['pauses'][number] & { readonly instances: number })[]
  readonly hotKeys: Status['hotKeys']
  readonly fairShares: Status['fairShares']
  /** On how many instances the store is down, and the changes that wait to be written back to it. */
  readonly store: { readonly down: number; readonly backlog: number }
  readonly actions: readonly ActionView[]
}

export interface CallTreeView {
  readonly instance: string
  readonly nodes: Answer<'call-tree'>
}

/** With `shownBy`, the key is as the statistics of that rule show it. */
export type ClientName = Client & { readonly shownBy?: string }

export type FindingView = Answer<'explain'>['findings'][number] & { readonly refusedOn: number }

export interface ClientView {
  readonly answered: number
  readonly silent: number
  /** For each rule, the instance where the client has least left. */
  readonly standings: readonly FindingView[]
  readonly unchecked: Answer<'explain'>['unchecked']
}

/** Where edits go: to a source that instances follow, or straight to them, with or without a copy in a file. */
export type Destination = { readonly mode: 'source' | 'file'; readonly name: string } | { readonly mode: 'memory' }

export interface CheckedRules {
  readonly rules: readonly Rule[]
  readonly yaml: string
}

export interface RulesView extends CheckedRules {
  readonly version: string
  readonly destination: Destination
  /** The instances hold these rules, and the dashboard has no record of them. */
  readonly unrecorded: boolean
  /** Why nothing can be saved. */
  readonly readOnly?: string
  /** On one connected instance. */
  readonly inForce: readonly RuleInForce[]
}

/** A change to an app's rules. It has one field besides `base`; `rules` with `text` imports the text. */
export interface Draft {
  /** All the rules, as data or as a rule file. */
  readonly rules?: readonly unknown[]
  readonly text?: string
  /** Each puts a rule at an index of `base`. With no index it adds one, and with no rule it removes one. */
  readonly changes?: readonly { readonly index?: number; readonly rule?: object }[]
  /** A rule file, or Sentinel's JSON, whose rules update those that are there or are added. */
  readonly import?: string
  readonly rollBackTo?: string
  /** The index in `base` of a dry run, which takes the place of the rule that it was tried beside. */
  readonly enforce?: number
  /** The `yaml` that the draft was made from. What was saved since is kept. */
  readonly base?: string
}

/** A rule that an editor and somebody else have both changed. A version is missing where there is no such rule. */
export interface Conflict {
  readonly base?: Rule
  readonly theirs?: Rule
  readonly mine?: Rule
}

/** What a draft would store, in `rules` and `yaml`, and what that would do. */
export interface ReviewView extends CheckedRules {
  /** What it would replace. */
  readonly version: string
  readonly before: string
  /** Whether somebody has saved since the draft's base. */
  readonly merged: boolean
  readonly conflicts: readonly Conflict[]
  /** The rules in force that would change on one instance, up to a limit. Missing if no instance answered. */
  readonly effects?: { readonly changes: Answer<'preview'>['changes']; readonly count: number }
  readonly warnings: readonly string[]
  readonly destination: Destination
  /** How many of the connected instances the destination reaches. */
  readonly followers: number
  readonly connected: number
}

export interface RevisionView extends CheckedRules {
  readonly version: string
  readonly savedAt: number
  readonly note?: string
}

export interface FormField {
  readonly name: string
  readonly description: string
  readonly required: boolean
  readonly control:
    | 'text'
    | 'flag'
    | 'choice'
    | 'selectors'
    | 'durations'
    | 'resource'
    | 'list'
    | 'resources'
    | 'limits'
    | 'weights'
    | 'bounds'
  readonly choices: readonly string[]
}

export type Forms = Record<RuleKind, readonly FormField[]>

/** The body of every error. */
export interface Problem {
  readonly status: number
  readonly detail: string
  readonly issues?: readonly ConfigIssue[]
}
