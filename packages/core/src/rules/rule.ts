import type { AlgorithmName, OutagePolicy } from '../algorithms/quota'
import type { AnySubject, By } from '../keys/selector'
import type { Resource } from '../matching/resource-pattern'
import type { Calendar, Period } from '../time/calendar'
import type { Duration } from '../time/duration'

export type { By, Resource }

/** A number, or numeric text as an environment variable gives it. */
export type Count = number | (string & {})

/** Other limits for named values, or for `sha256:<hex>` of a secret one. */
export type Overrides = Readonly<Record<string, Count | { readonly limit: Count; readonly burst?: Count }>>

/** How much may pass, and how it is spread over time. */
export interface Budget extends Calendar {
  /** How much cost may pass in one `window` or `period`. */
  readonly limit: Count
  /** A limit has either this or `period`. */
  readonly window?: Duration
  /** Counts by the calendar. It needs a store. */
  readonly period?: Period
  /** With `period`: the shares of the limit at which to call `onQuota`, such as `[0.8, 1]`. */
  readonly notifyAt?: readonly Count[]
  /** What it counts, such as `'tokens'`. Default `'requests'`. */
  readonly unit?: string
  /** Default `sliding-window`. */
  readonly algorithm?: AlgorithmName
  /** Sliding window: the number of slices that the window is cut into. Default 100. */
  readonly cells?: Count
  /** Token bucket: its size. Default `limit`. */
  readonly burst?: Count
  /** Token bucket: tokens that only priority calls may take. */
  readonly reserve?: Count
  /** Buckets: how long a call may queue. Default none for a token bucket, and `window` for a leaky one. */
  readonly maxWait?: Duration
  /** Starts at `limit / coldFactor`, and reaches `limit` after this long under load. */
  readonly warmUp?: Duration
  /** Default 3. */
  readonly coldFactor?: Count
  /** Refuses a key for this long once it goes over. With a list, each further ban takes the next. */
  readonly banFor?: Duration | readonly Duration[]
  readonly overrides?: Overrides
  /** The most keys held in memory. Default 1,000,000. */
  readonly maxKeys?: Count
  /** What decides while the store cannot be asked. Default the store's setting. */
  readonly onOutage?: OutagePolicy
}

/** What every rule may have. */
export interface RuleBase {
  /** Names the rule in refusals and statistics, keeps its counts when it moves, and lets a rule source override it. */
  readonly name?: string
  /** Decides, counts and reports, but refuses nothing. */
  readonly dryRun?: boolean
}

/** Whose calls a `rate` or `concurrency` rule counts. */
export interface Audience<Subject = AnySubject, Rest extends unknown[] = AnySubject[]> {
  /** Default none: one budget for all. On a route, a rule with `banFor` or `count: 'failures'` defaults to `ip`. */
  readonly by?: By<Subject, Rest>
  /** For a call that lacks the `by` value: count it by its address or else with all such calls (default), or let it pass. */
  readonly ifMissing?: 'address' | 'skip'
  /** Shows keys as they are in logs, events and the dashboard, although they may be credentials. */
  readonly reveal?: boolean
  /** Only this caller. `other` gives a budget to each caller that no rule of the resource names. */
  readonly caller?: string
  /** Only calls made, at any depth, under this outermost resource. */
  readonly entrance?: Resource
  /** Counts that resource's calls instead, and refuses this one while they have reached `limit`. */
  readonly related?: Resource
  /** Counts in this process although there is a store. */
  readonly local?: boolean
}

/** The fields of a rate rule, but for its place. */
export interface RateFields<Subject = AnySubject, Rest extends unknown[] = AnySubject[]>
  extends RuleBase, Budget, Audience<Subject, Rest> {
  /** Which calls keep their charge. The others are refunded when they finish. Default `all`. */
  readonly count?: 'all' | 'failures' | 'successes'
}

/** A rate rule without its place: what `rateLimit()` and `@RateLimit()` take. */
export type Limit<Subject = AnySubject, Rest extends unknown[] = AnySubject[]> = RateFields<Subject, Rest> &
  ({ readonly window: Duration } | { readonly period: Period })

/** A concurrency limit. `'auto'` is short for `{ min: 1, max: 1000 }`: the limit is found between those, in each process. */
export type Concurrency = Count | 'auto' | { readonly min?: Count; readonly max?: Count }

/** How a limit that all clients have in common is shared among them. */
export interface Fairness<Subject = AnySubject, Rest extends unknown[] = AnySubject[]> {
  /** What tells clients apart. When there is too little room, the one furthest above its share waits or is refused first. */
  readonly fairBy?: By<Subject, Rest>
  /** The shares of named clients, or of `sha256:<hex>` of a secret value. All others have 1. */
  readonly weights?: Readonly<Record<string, Count>>
}

/** A concurrency rule without its place, as a limiter takes it. */
export interface ConcurrencyLimit<Subject = AnySubject, Rest extends unknown[] = AnySubject[]>
  extends RuleBase, Audience<Subject, Rest>, Queueing, Fairness<Subject, Rest> {
  /** How much may be in flight at once, or `'auto'` to find that out. */
  readonly concurrency: Concurrency
}

/** One limit of a limiter. */
export type AnyLimit<Subject = AnySubject, Rest extends unknown[] = AnySubject[]> =
  Limit<Subject, Rest> | ConcurrencyLimit<Subject, Rest>

/** Which calls a `rate` or `concurrency` rule applies to. */
interface Place {
  readonly resource: Resource
  /** Resources that it leaves alone although `resource` matches them. */
  readonly exempt?: readonly Resource[]
  /** Only calls of this plan. `default` takes those with no plan, or with one that no rule names. */
  readonly plan?: string
}

/** Limits how much may pass in a span of time. */
export type RateRule = Limit & Place & { readonly kind: 'rate' }

/** Limits how much may be in flight at once. */
export interface ConcurrencyRule extends RuleBase, Audience, Queueing, Fairness, Place {
  readonly kind: 'concurrency'
  /** How much may be in flight at once, or `'auto'` to find that out. */
  readonly limit: Concurrency
}

/** A rule that counts calls. */
export type FlowRule = RateRule | ConcurrencyRule

/** What a concurrency rule may have besides its limit. */
interface Queueing {
  /** How long a call may wait for a slot, first come, first served. Default none, but a second with `auto` or `fairBy`. */
  readonly maxWait?: Duration
  /** How many calls of one key may wait. Default 10,000. */
  readonly maxQueue?: Count
  /** What decides while the store cannot be asked. Default the store's setting. */
  readonly onOutage?: OutagePolicy
  readonly overrides?: Overrides
}

/** Stops calling something that is failing or slow, and tries it again later. It takes exactly one `max…` field. */
export interface BreakerRule extends RuleBase {
  readonly kind: 'breaker'
  readonly resource: Resource
  readonly maxErrors?: Count
  readonly maxErrorRatio?: Count
  readonly maxSlowRatio?: Count
  /** With `maxSlowRatio`: a call is slow once it has run for longer than this. */
  readonly slowerThan?: Duration
  /** The fewest calls in the window that can open the breaker. Default 5. */
  readonly minCalls?: Count
  /** Default 10 seconds. */
  readonly window?: Duration
  /** Default 30 seconds. */
  readonly openFor?: Duration
  /** How many trial calls must succeed to close it. Default 1. */
  readonly probes?: Count
  /** Gives each resource that the rule matches a breaker of its own. */
  readonly by?: 'resource'
  /** Resources that it leaves alone although `resource` matches them. */
  readonly exempt?: readonly Resource[]
}

/** Admits only, or refuses, listed values. It takes exactly one of `allow` and `deny`. */
export interface AccessRule extends RuleBase {
  readonly kind: 'access'
  readonly resource: Resource
  /** Default `ip` for a list of addresses and ranges, and else `caller`. */
  readonly by?: By
  /** Values, addresses, CIDR ranges, or `sha256:<hex>` of secret values. */
  readonly allow?: readonly (string | number)[]
  readonly deny?: readonly (string | number)[]
  /** Resources that it leaves alone although `resource` matches them. */
  readonly exempt?: readonly Resource[]
  readonly reveal?: boolean
}

/** Sheds inbound calls when this process is overloaded. */
export interface SystemRule extends RuleBase, Fairness {
  readonly kind: 'system'
  /** Shows the values in `weights` as they are, although they may be credentials. */
  readonly reveal?: boolean
  /** Calls a second. */
  readonly maxRate?: Count
  readonly maxConcurrency?: Count
  /** The mean of the last second. */
  readonly maxResponseTime?: Duration
  readonly maxEventLoopDelay?: Duration
  /** From 0 to 1, of the CPU that the process can use. */
  readonly maxCpu?: Count
  /** The host's one-minute load average. */
  readonly maxLoad?: Count
  /** Resources that are never shed. */
  readonly exempt?: readonly Resource[]
}

/** A rule is plain data, the same in code, YAML, JSON, Redis and the dashboard. */
export type Rule = RateRule | ConcurrencyRule | BreakerRule | AccessRule | SystemRule

/** The kinds of rule. */
export type RuleKind = Rule['kind']

/** Where a rule came from: `declared` by an adapter or decorator, given in `code` to the engine, or read from a `source`. */
export type Origin = 'declared' | 'code' | 'source'
