import { toDuration } from '../../time/duration'
import { type Field, field } from '../../config/fields'
import { show } from '../../config/options'
import type { By, Resource, Rule } from '../../rules/rule'
import type { ApiGroups } from './api-groups'
import { CLUSTER_FIELDS, clusterWindowMs } from './cluster'
import { namesRequest, resourceOf } from './paths'
import {
  check,
  code,
  COMMON_FIELDS,
  CONCURRENCY,
  fail,
  FLOW_FIELD_NAMES,
  list,
  QUEUE,
  text,
  validated,
  WARM_UP,
} from './reader'

const FIELDS = {
  ...COMMON_FIELDS,
  paramIdx: field.integer(-255, 255),
  grade: code(1),
  count: field.number(),
  durationInSec: field.optional(field.integer(1)),
  burstCount: field.optional(field.integer()),
  controlBehavior: code(2),
  maxQueueingTimeMs: field.optional(field.number()),
  paramFlowItemList: list(),
  ...CLUSTER_FIELDS,
}

/** `hotItems` is what Sentinel works out from `paramFlowItemList`. */
const IGNORED = [...FLOW_FIELD_NAMES, 'hotItems']

const ITEM_FIELDS = {
  object: field.custom('text', (value) => typeof value !== 'object' && (value ?? '') !== '') as Field<string | number>,
  classType: text(),
  count: field.integer(),
}

/** A limit for each value: what a param rule is, and what Sentinel makes of a gateway rule. */
export interface ValueLimit {
  readonly resource: Resource
  readonly by: By | undefined
  readonly grade: number | undefined
  readonly controlBehavior: number | undefined
  readonly count: number
  readonly burstCount: number
  readonly windowMs: number
  readonly maxWaitMs: number
  /** Other counts for some values. */
  readonly items: ReadonlyMap<string, number>
}

/** The rule that does what a limit for each value does in one process. */
export function valueRule(limit: ValueLimit): Rule {
  const { resource, by, grade, controlBehavior, count, burstCount, windowMs, maxWaitMs, items } = limit
  const overrides = <T>(of: (count: number) => T): Record<string, T> | undefined =>
    items.size > 0 ? Object.fromEntries(Array.from(items, ([value, own]) => [value, of(own)])) : undefined
  const common = {
    resource,
    by,
    ifMissing: by && ('skip' as const),
    limit: Math.floor(count),
    overrides: overrides((own) => own),
    local: true,
  }
  if (grade === CONCURRENCY) return { kind: 'concurrency', ...common }
  if (controlBehavior === WARM_UP) fail(['controlBehavior'], 'Sentinel has no warm-up for this kind. Use 0 or 2.')
  const rate = { kind: 'rate', ...common, window: toDuration(windowMs) } as const
  if (controlBehavior === QUEUE) return { ...rate, algorithm: 'leaky-bucket', maxWait: toDuration(maxWaitMs) }
  if (burstCount === 0) return { ...rate, algorithm: 'token-bucket' }
  return {
    ...rate,
    algorithm: 'token-bucket',
    burst: common.limit + burstCount,
    overrides: overrides((own) => ({ limit: own, burst: own + burstCount })),
  }
}

/** An item's value as JavaScript would print the argument that it stands for; undefined if Java could not parse it. */
function valueOf(object: string, classType = ''): string | undefined {
  const type = classType.replace('java.lang.', '').toLowerCase()
  if (['int', 'integer', 'long', 'short', 'byte'].includes(type)) {
    return /^[-+]?\d{1,100}$/.test(object) ? String(BigInt(object)) : undefined
  }
  if (type === 'double' || type === 'float') return Number.isNaN(Number(object)) ? undefined : String(Number(object))
  if (type === 'boolean') return String(object.toLowerCase() === 'true')
  return type === 'char' ? object[0] : object
}

function itemsOf(inputs: readonly unknown[] = []): Map<string, number> {
  const items = new Map<string, number>()
  for (const [i, input] of inputs.entries()) {
    const path = ['paramFlowItemList', i]
    const { object, classType, count } = check(ITEM_FIELDS, input, path)
    const value =
      valueOf(String(object), classType) ??
      fail([...path, 'object'], `${show(object)} is not a valid ${classType}.`, 'ERR_SPILLWAY_INVALID_OPTION')
    if ((items.get(value) ?? count) !== count) {
      fail(path, `an earlier item gives ${show(value)} another count, and values compare as text. Keep one of them.`)
    }
    items.set(value, count)
  }
  return items
}

/** Translates a `ParamFlowRule`. */
export function paramRule(input: unknown, groups: ApiGroups): Rule {
  const rule = check(FIELDS, input, [], IGNORED)
  const { regex, paramIdx, grade, count, controlBehavior, durationInSec = 1, burstCount = 0 } = rule
  const items = itemsOf(rule.paramFlowItemList)
  if (!regex && (groups.has(rule.resource) || namesRequest(rule.resource))) {
    fail(['paramIdx'], `a request has no arguments. Write a rule with by: 'param.NAME' or by: 'query.NAME'.`)
  }
  if (regex && items.size > 0) {
    fail(['paramFlowItemList'], 'an item cannot apply to each resource that a regex matches. Write a rule for each.')
  }
  const argument = `arg.${paramIdx}` as const
  const limit: ValueLimit = {
    resource: resourceOf(rule, groups),
    by: regex ? ['resource', argument] : argument,
    grade,
    controlBehavior,
    count,
    burstCount,
    windowMs: durationInSec * 1_000,
    maxWaitMs: rule.maxQueueingTimeMs ?? 0,
    items,
  }
  // Sentinel asks its token server about rates alone.
  if (!rule.clusterMode || grade === CONCURRENCY) return validated(valueRule(limit))

  if (controlBehavior || burstCount > 0 || durationInSec !== 1 || clusterWindowMs(rule.clusterConfig) !== 1_000) {
    fail(
      ['clusterMode'],
      `Sentinel's token server takes count as a plain rate a second, whatever the window, burst or queue. ` +
        'Remove those, or write a Spillway rule.',
    )
  }
  return validated({ ...valueRule(limit), algorithm: undefined, local: undefined } as Rule)
}
