// What the HTTP API answers, as the page sees it too.
import type { ConfigIssue, Rule, RuleInForce, RuleKind } from '@spillway/core'
import type { Answer, Refusal, Status } from './protocol'

export interface AppsView {
  readonly apps: readonly { readonly name: string; readonly instances: number; readonly unwell: number }[]
}

/** Sums over the last minute, but for `inFlight`, which is of now. */
export interface Summary {
  readonly admitted: number
  readonly refused: number
  readonly errors: number
  readonly meanMs: number | null
  readonly inFlight: number
}

/** `late` is connected but not reporting; `degraded` has lost its store or turned down its rules. */
export type Health = 'healthy' | 'degraded' | 'late' | 'gone'

export interface InstanceView extends Summary, Partial<Omit<Status, 'breakers' | 'queues' | 'hotKeys'>> {
  readonly id: string
  readonly name: string
  readonly health: Health
  readonly lastSeenMsAgo: number
}

/** One value a second, oldest first. Null where nothing was measured. */
export type Points = (number | null)[]

export interface RulePoints {
  readonly rule: string
  readonly dryRun: boolean
  readonly points: Points
}

export interface ChartsView {
  /** When the last point's second ended, in milliseconds since the Unix epoch. */
  readonly endsAt: number
  /** How long until there is another point. */
  readonly nextInMs: number
  readonly admitted: Points
  readonly refused: Points
  readonly errors: Points
  readonly meanMs: Points
  readonly p95Ms: Points
  readonly inFlight: Points
  readonly byRule: readonly RulePoints[]
  /** Of the worst instance. */
  readonly eventLoopDelayMs: Points
  readonly maxCpu: Points
  readonly meanCpu: Points
}

export interface ResourceView extends Summary {
  readonly resource: string
}

export interface CallerView extends ResourceView {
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
}

export interface ActivityView {
  /** What each rule refused in the last minute, or would have. */
  readonly byRule: readonly { readonly rule: string; readonly dryRun: boolean; readonly count: number }[]
  readonly refusals: readonly RefusalView[]
  readonly breakers: readonly BreakerView[]
  readonly queues: Status['queues']
  readonly hotKeys: Status['hotKeys']
}

export interface CallTreeView {
  readonly instance: string
  readonly nodes: Answer<'call-tree'>
}

export interface ClientView {
  readonly answered: number
  readonly silent: number
  /** For each rule, the instance where the client stands worst. */
  readonly standings: readonly (Answer<'peek'>[number] & { readonly refusedOn: number })[]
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
  /** On one connected instance. */
  readonly inForce: readonly RuleInForce[]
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
    'text' | 'flag' | 'choice' | 'selectors' | 'durations' | 'resource' | 'list' | 'resources' | 'limits' | 'bounds'
  readonly choices: readonly string[]
}

export type Forms = Record<RuleKind, readonly FormField[]>

/** The body of every error. */
export interface Problem {
  readonly status: number
  readonly detail: string
  readonly issues?: readonly ConfigIssue[]
}
