import * as v from 'valibot'
import { ALGORITHMS, MAX_KEYS, OUTAGE_POLICIES } from '../algorithms/quota'
import { type Field, field, withMask } from '../config/fields'
import { type Fields, isRecord } from '../config/options'
import { cleanAnchor, cleanTimeZone, PERIODS } from '../time/calendar'
import type { RuleKind } from './rule'
import { hideListed, hideWeights } from './secret-values'
import { cleanSelector } from '../keys/selector'

const { optional, required } = field

const MAX_LISTED_VALUES = 100_000
const MAX_SHARES = 16
const MAX_BAN_STEPS = 16

const resource = v.message(
  v.union([field.text(), v.strictObject({ regex: v.pipe(v.string(), v.nonEmpty(), v.maxLength(1_000)) })]),
  `a name, a route such as 'GET /users/:id', '*' or { regex: '…' }`,
)

/** One selector, as text or as a function. */
export const selector = v.union([
  v.pipe(
    v.string(),
    v.transform((text) => cleanSelector(text) ?? ''),
    v.nonEmpty(),
  ),
  v.function(),
])

const by = v.message(
  v.union([selector, v.pipe(v.array(selector), v.maxLength(8))]),
  'ip, caller, resource, header.NAME, query.NAME, param.NAME, cookie.NAME, body.PATH, user.PATH, arg.N, a function, ' +
    'or a list of up to 8 of these',
)

const overrides = v.pipe(
  v.record(
    v.string(),
    v.message(
      v.union([field.number(), v.strictObject({ limit: field.number(), burst: v.optional(field.number()) })]),
      'a limit of at least 0, or { limit, burst }',
    ),
    `a map from values to limits, such as { vip: 500 }`,
  ),
  v.maxEntries(MAX_LISTED_VALUES, `a map of at most ${MAX_LISTED_VALUES} values`),
)

function list(item: Field): Field {
  return v.pipe(
    v.array(item, 'a list'),
    v.maxLength(MAX_LISTED_VALUES, `a list of at most ${MAX_LISTED_VALUES} values`),
  )
}

/** What a value must be to be a time zone, and to be an anchor. */
export const TIME_ZONE_TEXT = `the IANA name of a time zone, such as 'Europe/Berlin' or 'UTC'`
export const ANCHOR_TEXT = `a Date, or ISO text such as '2027-01-31' or '2027-01-31T09:00:00Z'`

function cleaned(input: Field, clean: (value: unknown) => string | undefined, description: string): Field {
  return v.message(
    v.pipe(
      input,
      v.transform((value) => clean(value) ?? ''),
      v.nonEmpty(),
    ),
    description,
  )
}

const unit = v.message(v.pipe(v.string(), v.trim(), v.regex(/^[A-Za-z][\w-]{0,63}$/)), `a word such as 'tokens'`)

const notifyAt = v.message(
  v.pipe(v.array(v.pipe(field.number(0, 1), v.gtValue(0))), v.nonEmpty(), v.maxLength(MAX_SHARES)),
  `a list of up to ${MAX_SHARES} shares above 0 and at most 1, such as [0.8, 1]`,
)

const banSteps = v.message(
  v.pipe(v.array(field.duration()), v.nonEmpty(), v.maxLength(MAX_BAN_STEPS)),
  `a list of 1 to ${MAX_BAN_STEPS} durations`,
)
/** Unlike a union, this keeps the message of the form that was meant. */
const banFor = v.lazy((input) =>
  input === undefined ? v.union([field.duration(), banSteps]) : Array.isArray(input) ? banSteps : field.duration(),
)

/** A field that lists values of `by`, which may be credentials. */
function listing(schema: Field, description: string): Field {
  return withMask(optional(schema, description), hideListed)
}

const OVERRIDES = listing(overrides, 'Other limits for named values, or for sha256:<hex> of a secret one.')
const REVEAL = optional(field.flag(), 'Show keys as they are in logs, events and the dashboard.')
const ON_OUTAGE = optional(
  field.choice(OUTAGE_POLICIES),
  `While the store is down: limit in each process, allow, or deny with a 503. Default the store's setting.`,
)
const RESOURCE = required(resource, 'A name, a route pattern, * for all inbound calls, or { regex }.')

const EXEMPT = optional(list(resource), 'Resources that the rule does not apply to.')

/** The fields that say which calls a `rate` or `concurrency` rule applies to, besides its resource. */
const PLACE_FIELDS: Fields = {
  exempt: EXEMPT,
  plan: optional(field.text(), 'Only calls of this plan; default takes those of any plan that no rule names.'),
}

const BASE_FIELDS: Fields = {
  name: optional(field.text(), 'Names the rule. A rule from a source overrides the one in code that has its name.'),
  dryRun: optional(field.flag(), 'Decide, count and report, but refuse nothing.'),
}

const AUDIENCE_FIELDS: Fields = {
  by: optional(by, 'One budget for each value of this part of the call, such as ip or header.x-api-key.'),
  ifMissing: optional(
    field.choice(['address', 'skip']),
    'For a call without the value: count by address (default), or skip.',
  ),
  reveal: REVEAL,
  caller: optional(field.text(), 'Only this caller; other gives a budget to each caller that no rule names.'),
  entrance: optional(resource, 'Only calls made under this outermost resource.'),
  related: optional(resource, `Refuse this resource while that one's calls have reached the limit.`),
  local: optional(field.flag(), 'Count in each process although there is a store.'),
}

/** The fields of `Budget`. */
const BUDGET_FIELDS: Fields = {
  limit: required(field.number(), 'How much may pass in one window or period.'),
  window: optional(field.duration(), 'The span of time that the limit is for, such as 1m. Give this or period.'),
  period: optional(field.choice(PERIODS), 'In place of window: counts by the calendar. It needs a store.'),
  unit: optional(unit, 'What it counts, such as tokens. Default requests.'),
  timeZone: optional(cleaned(v.string(), cleanTimeZone, TIME_ZONE_TEXT), 'With period: its time zone. Default UTC.'),
  anchor: optional(
    cleaned(v.unknown(), cleanAnchor, ANCHOR_TEXT),
    'With period: a date at whose day and time periods start.',
  ),
  notifyAt: optional(notifyAt, 'With period: shares of the limit to announce, such as 0.8 and 1.'),
  algorithm: optional(field.choice(ALGORITHMS), 'How the limit is spread over time. Default sliding-window.'),
  cells: optional(field.integer(1, 1_000), 'Sliding window: the slices that the window is cut into. Default 100.'),
  burst: optional(field.number(), 'Token bucket: its size. Default the limit.'),
  reserve: optional(field.number(), 'Token bucket: tokens that only priority calls may take.'),
  maxWait: optional(field.duration(0), 'Buckets: how long a call may queue.'),
  warmUp: optional(field.duration(), 'Rise from limit / coldFactor to the limit over this long under load.'),
  coldFactor: optional(field.number(1, 1_000), 'How many times lower the limit is when cold. Default 3.'),
  banFor: optional(
    banFor,
    'Refuse a key for this long once it goes over. With a list, each further ban takes the next.',
  ),
  overrides: OVERRIDES,
  maxKeys: optional(field.integer(1, MAX_KEYS), 'The most keys held in memory. Default 1,000,000.'),
  onOutage: ON_OUTAGE,
}

/** The fields of `Limit`. */
export const LIMIT_FIELDS: Fields = {
  ...BASE_FIELDS,
  ...BUDGET_FIELDS,
  count: optional(field.choice(['all', 'failures', 'successes']), 'Which calls keep their charge. Default all.'),
  ...AUDIENCE_FIELDS,
}

/** Some fields, of which `window` is required if they have one and the input has no `period`. */
export function fieldsFor(input: unknown, fields: Fields): Fields {
  const needsWindow = 'period' in fields && isRecord(input) && (input.window ?? input.period) === undefined
  return needsWindow ? { ...fields, window: field.duration() } : fields
}

const weights = v.pipe(
  v.record(v.string(), field.number(0.001, 1_000), 'a map from values to weights, such as { acme: 3 }'),
  v.maxEntries(MAX_LISTED_VALUES, `a map of at most ${MAX_LISTED_VALUES} values`),
)

const FAIRNESS_FIELDS: Fields = {
  fairBy: optional(by, 'Shares the limit fairly among the values of this part of the call, such as header.x-tenant.'),
  weights: withMask(optional(weights, 'With fairBy: the shares of named values. All others have 1.'), hideWeights),
}

const concurrency = v.message(
  v.union([
    field.number(),
    v.pipe(
      v.string(),
      v.regex(/^\s*[Aa][Uu][Tt][Oo]\s*$/),
      v.transform(() => 'auto'),
    ),
    v.strictObject({ min: v.optional(field.integer(1)), max: v.optional(field.integer(1)) }),
  ]),
  `a finite number of at least 0, 'auto', or { min, max } with whole numbers of at least 1`,
)

const QUEUEING_FIELDS: Fields = {
  maxWait: optional(
    field.duration(0),
    'How long a call may wait for a slot. Default none, but 1s with auto or fairBy.',
  ),
  maxQueue: optional(field.integer(1), 'How many calls of one key may wait. Default 10,000.'),
  onOutage: ON_OUTAGE,
  overrides: OVERRIDES,
  ...FAIRNESS_FIELDS,
}
const IN_FLIGHT = required(
  concurrency,
  'How much may be in flight at once. With auto, or { min, max }, the limit is found by measuring.',
)

/** The fields of `ConcurrencyLimit`. */
export const CONCURRENCY_LIMIT_FIELDS: Fields = {
  ...BASE_FIELDS,
  concurrency: IN_FLIGHT,
  ...QUEUEING_FIELDS,
  ...AUDIENCE_FIELDS,
}

/** The field that says which of the others a rule has. */
export const KIND: Field<RuleKind> = field.choice(['rate', 'concurrency', 'breaker', 'access', 'system'])

/** The fields of each kind of rule. Validation, the JSON Schema and the dashboard's forms all come from here. */
export const RULE_FIELDS: Readonly<Record<RuleKind, Fields>> = {
  rate: { kind: KIND, resource: RESOURCE, ...LIMIT_FIELDS, ...PLACE_FIELDS },
  concurrency: {
    kind: KIND,
    resource: RESOURCE,
    ...BASE_FIELDS,
    limit: IN_FLIGHT,
    ...QUEUEING_FIELDS,
    ...AUDIENCE_FIELDS,
    ...PLACE_FIELDS,
  },
  breaker: {
    kind: KIND,
    resource: RESOURCE,
    ...BASE_FIELDS,
    maxErrors: optional(field.number(), 'Open when the window holds more errors than this.'),
    maxErrorRatio: optional(field.number(0, 1), 'Open when a larger share of calls fails, from 0 to 1.'),
    maxSlowRatio: optional(field.number(0, 1), 'Open when a larger share of calls is slow, from 0 to 1.'),
    slowerThan: optional(field.duration(0), 'With maxSlowRatio: what counts as slow.'),
    minCalls: optional(field.integer(1), 'The fewest calls in the window that can open the breaker. Default 5.'),
    window: optional(field.duration(), 'The span of time that is judged. Default 10s.'),
    openFor: optional(field.duration(), 'How long to refuse before trying again. Default 30s.'),
    probes: optional(field.integer(1, 1_000), 'How many trial calls must succeed to close it. Default 1.'),
    by: optional(field.choice(['resource']), 'Give each matching resource a breaker of its own.'),
    exempt: EXEMPT,
  },
  access: {
    kind: KIND,
    resource: RESOURCE,
    ...BASE_FIELDS,
    by: optional(by, 'The part of the call that is looked up. Default ip for a list of addresses, else caller.'),
    allow: listing(list(field.text()), 'Admit only these values, addresses or CIDR ranges.'),
    deny: listing(list(field.text()), 'Refuse these values, addresses or CIDR ranges.'),
    reveal: REVEAL,
    exempt: EXEMPT,
  },
  system: {
    kind: KIND,
    ...BASE_FIELDS,
    maxRate: optional(field.number(), 'Inbound calls a second.'),
    maxConcurrency: optional(field.number(), 'Inbound calls in flight.'),
    maxResponseTime: optional(field.duration(0), 'The mean response time of the last second.'),
    maxEventLoopDelay: optional(field.duration(), 'How late the event loop may run, such as 20ms.'),
    maxCpu: optional(field.number(0, 1), 'The share of its CPU that the process may use, from 0 to 1.'),
    maxLoad: optional(field.number(), `The host's one-minute load average.`),
    ...FAIRNESS_FIELDS,
    reveal: REVEAL,
    exempt: optional(list(resource), 'Resources that are never shed.'),
  },
}
