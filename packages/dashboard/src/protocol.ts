// What passes between a dashboard and an instance. The dashboard sends commands, and the instance only replies.
import type { BreakerSetting, Rule, RuleInForce, RuleSet } from '@spillway/core'
import * as v from 'valibot'

/** The version of these messages. An instance sends it when it connects. */
export const PROTOCOL_FORMAT = '2'
export const CONNECT_PATH = 'connect'
/** The most that an app's edited rules may take as JSON. */
export const MAX_RULES_BYTES = 4 * 2 ** 20
/** Either way, a message has room for those rules. */
export const MAX_MESSAGE_BYTES = MAX_RULES_BYTES + 2 ** 20
/** A side that has this much still to send drops the connection. */
export const MAX_UNSENT_BYTES = 4 * MAX_MESSAGE_BYTES
/** The name of the source that holds the rules which a dashboard sends straight to an instance. */
export const DIRECT_SOURCE = 'dashboard'
/** Each side drops a connection on which it has heard nothing for this long. */
export const SILENCE_MS = 15_000
export const MAX_NAME_LENGTH = 200
/** The most breakers, queues, keys or the like in one report. */
export const MAX_LISTED = 500
export const MAX_REFUSALS = 10
export const MAX_HISTOGRAM_BUCKETS = 200
/** Longer text from an instance is cut to this, so no name that the page sends back is longer. */
export const MAX_TEXT_LENGTH = 1_100

const MAX_ROWS = 50_000

const isAmount = (value: unknown): boolean => typeof value === 'number' && value >= 0 && value <= 1e15
const amount = v.custom<number>(isAmount)
/** Text that is only shown, and so can be cut. The copy lets the long original be collected. */
const text = v.pipe(
  v.string(),
  v.transform((it) => (it.length > MAX_TEXT_LENGTH ? structuredClone(it.slice(0, MAX_TEXT_LENGTH)) : it)),
)
const list = <T extends v.GenericSchema>(item: T, max: number): v.GenericSchema<unknown, v.InferOutput<T>[]> =>
  v.pipe(
    v.custom<unknown[]>((it) => Array.isArray(it) && it.length <= max),
    v.array(item),
  )
const flag = v.optional(v.boolean())

/** Checked in one pass, because a large cluster sends a million of these numbers a second. */
const amounts = <T extends number[]>(fits: (length: number) => boolean): v.GenericSchema<unknown, T> =>
  v.custom<T>((it) => Array.isArray(it) && fits(it.length) && it.every(isAmount))

type Totals = [admitted: number, refused: number, errors: number, completed: number, sumMs: number, inFlight: number]

const byRule = v.optional(list(v.tuple([text, amount]), MAX_ROWS))

/** What happened to a resource, or to one of its callers, since the last report. */
const Row = v.object({
  resource: text,
  caller: v.optional(text),
  /** Whether its calls are requests. */
  inbound: flag,
  totals: amounts<Totals>((length) => length === 6),
  /** Response times: a bucket's upper bound in milliseconds, then its count, and so on. */
  times: v.optional(amounts<number[]>((length) => length % 2 === 0 && length <= 2 * MAX_HISTOGRAM_BUCKETS)),
  refusedBy: byRule,
  dryRunBy: byRule,
})

const Refusal = v.object({
  kind: text,
  rule: text,
  resource: text,
  key: v.optional(text),
  caller: v.optional(text),
  dryRun: v.boolean(),
})

const KEY_COUNTS = { rule: text, key: text, admitted: amount, refused: amount }

const Status = v.object({
  eventLoopDelayMs: amount,
  cpu: amount,
  keys: amount,
  store: v.optional(v.picklist(['up', 'down'])),
  storeBacklog: amount,
  /** The sources that it follows, each with its version in force, and whether its latest rules were rejected. */
  sources: list(v.object({ name: text, version: v.optional(text), rejected: v.boolean() }), MAX_LISTED),
  breakers: list(
    v.object({ rule: text, resource: text, state: v.picklist(['closed', 'open', 'half-open']), forced: flag }),
    MAX_LISTED,
  ),
  queues: list(v.object({ rule: text, waiting: amount }), MAX_LISTED),
  pauses: list(v.object({ resource: text, leftMs: amount }), MAX_LISTED),
  autoLimits: list(v.object({ rule: text, limit: amount, inFlight: amount }), MAX_LISTED),
  hotKeys: list(v.object({ ...KEY_COUNTS, dryRun: flag }), MAX_LISTED),
  fairShares: list(v.object({ ...KEY_COUNTS, weight: amount }), MAX_LISTED),
})

const Report = v.object({
  type: v.literal('report'),
  second: v.pipe(v.number(), v.safeInteger()),
  status: Status,
  rows: list(Row, MAX_ROWS),
  refusals: list(Refusal, MAX_REFUSALS),
})

export const Reply = v.variant('type', [
  Report,
  v.object({ type: v.literal('answer'), id: v.number(), value: v.unknown() }),
  v.object({ type: v.literal('failure'), id: v.number(), message: text, badQuestion: v.optional(v.boolean()) }),
])

const InForce = v.pipe(
  v.object({
    label: v.string(),
    origin: v.picklist(['declared', 'code', 'source']),
    rule: v.looseObject({ kind: v.picklist(['rate', 'concurrency', 'breaker', 'access', 'system']) }),
    byFunction: v.boolean(),
    limiter: v.optional(v.string()),
  }),
  v.transform((it) => it as unknown as RuleInForce),
)

const Finding = v.object({
  rule: text,
  kind: v.picklist(['rate', 'concurrency', 'access']),
  resource: text,
  by: text,
  parts: v.optional(v.pipe(list(amount, MAX_LISTED), v.readonly())),
  dryRun: v.boolean(),
  allowed: v.boolean(),
  /** Null where no retry can help. */
  retryAfterMs: v.nullable(amount),
  banned: flag,
  queues: flag,
  unavailable: flag,
  approximate: flag,
  limiter: v.optional(text),
  plan: v.optional(text),
  seen: v.optional(v.object({ plan: text, msAgo: amount })),
  unit: v.optional(text),
  limit: v.optional(v.number()),
  used: v.optional(v.number()),
  remaining: v.optional(v.number()),
  /** For a period, in milliseconds since the Unix epoch. */
  resetsAt: v.optional(amount),
})

const Issue = v.object({
  code: text,
  path: list(v.union([text, v.number()]), MAX_LISTED),
  message: text,
  location: v.optional(text),
})

export const ANSWERS = {
  'in-force': list(InForce, 2 * MAX_ROWS),
  held: v.nullable(v.object({ version: text, rules: list(v.unknown(), MAX_ROWS) })),
  preview: v.object({
    /** Why it would reject the rules, if it would. */
    issues: list(Issue, MAX_LISTED),
    /** The rules in force that would change, up to `MAX_LISTED` of `changeCount`. */
    changes: list(v.object({ before: v.optional(InForce), after: v.optional(InForce) }), MAX_LISTED),
    changeCount: amount,
    /** What would be in force under the names that were asked about. */
    named: list(InForce, MAX_LISTED),
    warnings: list(text, MAX_LISTED),
  }),
  covering: list(InForce, MAX_ROWS),
  'call-tree': list(v.object({ depth: amount, resource: text, admitted: amount, refused: amount }), MAX_ROWS),
  values: list(v.string(), MAX_LISTED),
  explain: v.object({
    findings: list(Finding, MAX_ROWS),
    unchecked: list(v.object({ rule: text, needs: text }), MAX_ROWS),
  }),
  act: v.null(),
}

export type Row = v.InferOutput<typeof Row>
export type Refusal = v.InferOutput<typeof Refusal>
export type Status = v.InferOutput<typeof Status>
export type Report = v.InferOutput<typeof Report>
export type Reply = v.InferOutput<typeof Reply>
export type Answer<Topic extends Question['topic']> = v.InferOutput<(typeof ANSWERS)[Topic]>

/** Names a client. */
export interface Client {
  readonly key: readonly string[]
  /** Takes only the values of the key at these indexes. */
  readonly parts?: readonly number[]
  /** Only the rules of this name. */
  readonly rule?: string
  readonly plan?: string
}

/** What an operator can do to an instance, besides changing its rules. */
export type Action =
  | (Client & { readonly type: 'reset' | 'unban' })
  | (Client & { readonly type: 'ban'; readonly duration: string })
  | (Client & { readonly type: 'credit'; readonly amount: number; readonly id: string })
  | { readonly type: 'breaker'; readonly rule: string; readonly resource?: string; readonly setting: BreakerSetting }
  | { readonly type: 'pause'; readonly resource: string; readonly duration: string }

export type Question =
  | { readonly topic: 'in-force' | 'call-tree' }
  | { readonly topic: 'held'; readonly source: string }
  | {
      readonly topic: 'preview'
      readonly source: string
      readonly rules: readonly Rule[]
      readonly names: readonly string[]
    }
  | { readonly topic: 'covering'; readonly resource: string; readonly inbound: boolean }
  /** The values of a key that a rule's statistics show joined, or masked. */
  | { readonly topic: 'values'; readonly rule: string; readonly shown: string }
  | { readonly topic: 'explain'; readonly client: Client }
  | { readonly topic: 'act'; readonly action: Action }

export type Command =
  /** Asks for all that has happened since the last report. Every instance gets it at once, so their seconds line up. */
  | { readonly type: 'tick'; readonly second: number }
  | { readonly type: 'rules'; readonly set: RuleSet }
  | { readonly type: 'ask'; readonly id: number; readonly question: Question }
