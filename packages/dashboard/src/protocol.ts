// What passes between a dashboard and an instance. The dashboard gives orders, and the instance only ever replies.
import type { RuleSet } from '@spillway/core'
import * as v from 'valibot'

/** The version of these messages. An instance sends it when it connects. */
export const PROTOCOL_FORMAT = '1'
export const CONNECT_PATH = 'connect'
export const MAX_MESSAGE_BYTES = 16 * 2 ** 20
/** Each side drops a connection on which it has heard nothing for this long. */
export const SILENCE_MS = 15_000
export const MAX_NAME_LENGTH = 200
/** The most breakers, queues or hot keys in one report. */
export const MAX_LISTED = 500
export const MAX_REFUSALS = 10

const MAX_ROWS = 100_000
const MAX_HISTOGRAM_BUCKETS = 200

const isAmount = (value: unknown): boolean => typeof value === 'number' && value >= 0 && value <= 1e15
const amount = v.custom<number>(isAmount)
/** Text that is only shown, and so can be cut. The copy lets go of the long original. */
const text = v.pipe(
  v.string(),
  v.transform((it) => (it.length > 1_100 ? structuredClone(it.slice(0, 1_100)) : it)),
)
const list = <T extends v.GenericSchema>(item: T, max: number): v.GenericSchema<unknown, v.InferOutput<T>[]> =>
  v.pipe(v.array(item), v.maxLength(max))

/** Checked in one pass, for a large cluster sends a million of these numbers a second. */
const amounts = <T extends number[]>(fits: (length: number) => boolean): v.GenericSchema<unknown, T> =>
  v.custom<T>((it) => Array.isArray(it) && fits(it.length) && it.every(isAmount))

export type Totals = [
  admitted: number,
  refused: number,
  errors: number,
  completed: number,
  sumMs: number,
  inFlight: number,
]

const byRule = v.optional(list(v.tuple([text, amount]), MAX_ROWS))

/** What happened to a resource, or to one of its callers, since the last report. */
const Row = v.object({
  resource: text,
  caller: v.optional(text),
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

const Status = v.object({
  eventLoopDelayMs: amount,
  cpu: amount,
  keys: amount,
  store: v.optional(v.picklist(['up', 'down'])),
  rulesVersion: v.optional(text),
  /** The version of the rules that a dashboard sent it directly. */
  heldVersion: v.optional(text),
  /** A source whose latest rules it turned down. */
  rejectedSource: v.optional(text),
  breakers: list(
    v.object({ rule: text, resource: text, state: v.picklist(['closed', 'open', 'half-open']) }),
    MAX_LISTED,
  ),
  queues: list(v.object({ rule: text, waiting: amount }), MAX_LISTED),
  hotKeys: list(v.object({ rule: text, key: text, admitted: amount, refused: amount }), MAX_LISTED),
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

export const ANSWERS = {
  'in-force': v.array(
    v.object({
      label: v.string(),
      origin: v.picklist(['declared', 'code', 'source']),
      rule: v.looseObject({ kind: v.picklist(['rate', 'concurrency', 'breaker', 'access', 'system']) }),
      byFunction: v.boolean(),
    }),
  ),
  held: v.nullable(v.object({ version: text, rules: v.array(v.unknown()) })),
  'call-tree': list(v.object({ depth: amount, resource: text, admitted: amount, refused: amount }), MAX_ROWS),
  peek: v.array(
    v.object({ rule: text, allowed: v.boolean(), limit: amount, remaining: amount, retryAfterMs: v.nullable(amount) }),
  ),
  reset: v.null(),
}

export type Row = v.InferOutput<typeof Row>
export type Refusal = v.InferOutput<typeof Refusal>
export type Status = v.InferOutput<typeof Status>
export type Report = v.InferOutput<typeof Report>
export type Reply = v.InferOutput<typeof Reply>
export type Answer<Topic extends Question['topic']> = v.InferOutput<(typeof ANSWERS)[Topic]>

export type Question =
  | { readonly topic: 'in-force' | 'held' | 'call-tree' }
  | { readonly topic: 'peek' | 'reset'; readonly key: readonly string[]; readonly rule?: string }

export type Order =
  /** Asks for all that has happened since the last report. Every instance gets it at once, so their seconds line up. */
  | { readonly type: 'tick'; readonly second: number }
  | { readonly type: 'rules'; readonly set: RuleSet }
  | { readonly type: 'ask'; readonly id: number; readonly question: Question }
