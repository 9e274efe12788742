import type { Histogram } from './histogram'

/** What happened to the calls of some span of time. Each call counts as one, whatever its cost. */
export interface Counts {
  readonly admitted: number
  readonly refused: number
  readonly refusedByKind: Readonly<Record<string, number>>
  readonly refusedByRule: Readonly<Record<string, number>>
  /** The calls that each dry-run rule would have refused. */
  readonly dryRunByRule: Readonly<Record<string, number>>
  /** Calls that have ended, errors included. */
  readonly completed: number
  readonly errors: number
  /** The response times of the completed calls. A wait in a queue is no part of them. */
  readonly responseTime: {
    readonly sumMs: number
    readonly meanMs: number
    readonly p50Ms: number
    readonly p95Ms: number
    readonly p99Ms: number
  }
}

/** One second in which something happened. */
export interface SecondCounts extends Counts {
  /** When it began, on the engine's clock. It is over once `atMs + 1000 <= snapshot.nowMs`. */
  readonly atMs: number
  /** The calls in flight at its end. */
  readonly inFlight: number
}

/** The figures of a resource, or of one of its callers or entrances. */
export interface Figures {
  readonly inFlight: number
  /** Since the first call. */
  readonly total: Counts & { readonly histogram: Histogram }
  /** Oldest first, without the seconds in which nothing happened. */
  readonly seconds: readonly SecondCounts[]
}

/** The figures of a resource. */
export interface ResourceFigures extends Figures {
  readonly resource: string
  /** Whether its calls come from outside the process, as requests do. */
  readonly inbound: boolean
  readonly callers: readonly (Figures & { readonly caller: string })[]
  readonly entrances: readonly (Figures & { readonly entrance: string })[]
}

/** A resource, and those that were called while it ran. */
export interface CallTreeNode {
  readonly resource: string
  readonly admitted: number
  readonly refused: number
  readonly children: readonly CallTreeNode[]
}

/** What a rule has made of one key's calls in the last 30 to 60 seconds. A secret key is masked. */
export interface KeyFigures {
  readonly key: string
  readonly admitted: number
  readonly refused: number
}

/** The busiest keys of a rule. */
export interface HotKeys {
  readonly rule: string
  /** Set for a dry run, whose `refused` calls were let through. */
  readonly dryRun?: true
  readonly keys: readonly KeyFigures[]
}

/** The busiest clients of a rule with `fairBy`. */
export interface FairShares {
  readonly rule: string
  readonly clients: readonly (KeyFigures & { readonly weight: number })[]
}

/** `open` refuses all calls, and `half-open` all but its probes. */
export type BreakerState = 'closed' | 'open' | 'half-open'

/** Where a breaker stands. */
export interface BreakerStatus {
  readonly rule: string
  readonly resource: string
  readonly state: BreakerState
  /** Set while `setBreaker` holds it in that state. */
  readonly forced?: true
}

/** What has happened to the calls of a resource, besides being admitted and refused. */
export interface OutboundStatus {
  readonly resource: string
  readonly retries: number
  /** Those that were not made, because the resource had had its share of retries. */
  readonly retriesDenied: number
  readonly timeouts: number
  readonly pauses: number
  /** What is left of its pause, or 0. */
  readonly pausedForMs: number
}

/** How hard the process is working. */
export interface Vitals {
  /** How late the event loop has lately run, at worst. */
  readonly eventLoopDelayMs: number
  /** From 0 to 1, of the CPU that the process can use. */
  readonly cpu: number
  /** The host's one-minute load average. */
  readonly load: number
}

/** All that an engine knows of its traffic, as plain data. A part whose slot was dropped is empty. */
export interface Snapshot {
  /** The engine's clock, which has no relation to the date. */
  nowMs: number
  resources: readonly ResourceFigures[]
  /** Grows only while a rule or `watchCallTree()` has the engine follow calls across `await`. */
  callTree: readonly CallTreeNode[]
  hotKeys: readonly HotKeys[]
  fairShares: readonly FairShares[]
  breakers: readonly BreakerStatus[]
  /** The calls waiting now, for each rule that has some. */
  queues: readonly { readonly rule: string; readonly waiting: number }[]
  /** The limit in force for each rule with `limit: 'auto'`. */
  autoLimits: readonly { readonly rule: string; readonly limit: number; readonly inFlight: number }[]
  /** For each resource that has had a retry, a timeout or a pause. */
  outbound: readonly OutboundStatus[]
  /** The keys held in this process. */
  keys: number
  /** Undefined without a store. */
  store: 'up' | 'down' | undefined
  /** The changes to counts and bans that wait to be written back to the store. */
  storeBacklog: number
  /** Undefined until a source has given rules. */
  rulesVersion: string | undefined
}
