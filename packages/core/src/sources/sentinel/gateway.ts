import { field } from '../../config/fields'
import { isRecord } from '../../config/options'
import type { SelectorName } from '../../keys/selector'
import type { Rule } from '../../rules/rule'
import type { ApiGroups } from './api-groups'
import { valueRule } from './param'
import { namedResource } from './paths'
import { check, type Checked, code, fail, FLOW_FIELD_NAMES, QUEUE, text, validated } from './reader'

const FIELDS = {
  resource: field.text(),
  resourceMode: code(1),
  grade: code(1),
  count: field.number(),
  intervalSec: field.optional(field.integer(1)),
  interval: field.optional(field.integer(1)),
  intervalUnit: code(3),
  burst: field.optional(field.integer()),
  controlBehavior: code(2),
  maxQueueingTimeoutMs: field.optional(field.number()),
  paramItem: field.optional(field.custom('an object', isRecord)),
}

const PARAM_ITEM_FIELDS = {
  parseStrategy: code(4),
  fieldName: text(),
  pattern: text(),
  matchStrategy: code(3),
  // Sentinel numbers the items itself, and writes the number out with the rule.
  index: field.optional(field.integer()),
}

const API_GROUP = 1
/** By `intervalUnit`. */
const UNIT_SECONDS = [1, 60, 3_600, 86_400]
/** By `parseStrategy`. Those that end in a dot need `fieldName`. */
const SELECTORS = ['ip', 'header.host', 'header.', 'query.', 'cookie.']
/** What Sentinel allows the values that miss a pattern. */
const UNMATCHED_COUNT = 10_000_000

function windowMsOf({ intervalSec, interval, intervalUnit = 0 }: Checked<typeof FIELDS>): number {
  const seconds = interval === undefined ? (intervalSec ?? 1) : interval * UNIT_SECONDS[intervalUnit]!
  if ((intervalSec ?? seconds) !== seconds) {
    fail(['intervalSec'], `interval and intervalUnit give ${seconds} s. Keep one.`, 'ERR_SPILLWAY_CONFLICTING_OPTIONS')
  }
  return seconds * 1_000
}

/** A gateway rule ignores a flow rule's `maxQueueingTimeMs`, so that is refused where it differs from the real wait. */
function maxWaitMsOf({ controlBehavior, maxQueueingTimeoutMs }: Checked<typeof FIELDS>, input: unknown): number {
  const maxWaitMs = maxQueueingTimeoutMs ?? 500
  const intendedMs = maxQueueingTimeoutMs ?? (input as Record<string, unknown>).maxQueueingTimeMs ?? maxWaitMs
  if (controlBehavior === QUEUE && Number(intendedMs) !== maxWaitMs) {
    fail(['maxQueueingTimeMs'], `Sentinel ignores it here, and waits up to ${maxWaitMs} ms. Use maxQueueingTimeoutMs.`)
  }
  return maxWaitMs
}

/** What a rule counts by, and the one value that it limits if it does not limit them all. */
function selectionOf(paramItem: unknown): { readonly by?: SelectorName; readonly only?: string } {
  if (paramItem === undefined) return {}
  const { parseStrategy = 0, fieldName, pattern, matchStrategy } = check(PARAM_ITEM_FIELDS, paramItem, ['paramItem'])
  const selector = SELECTORS[parseStrategy]!
  if (selector.endsWith('.') && !fieldName) {
    fail(['paramItem', 'fieldName'], `parseStrategy ${parseStrategy} needs it.`, 'ERR_SPILLWAY_MISSING_OPTION')
  }
  if (pattern && matchStrategy) {
    fail(
      ['paramItem', 'matchStrategy'],
      'a value can be matched only exactly. Write a rule in code whose by function picks the values.',
    )
  }
  return { by: (selector.endsWith('.') ? selector + fieldName : selector) as SelectorName, only: pattern }
}

/** Translates a `GatewayFlowRule`. */
export function gatewayRule(input: unknown, groups: ApiGroups): Rule {
  const rule = check(FIELDS, input, [], FLOW_FIELD_NAMES)
  const { by, only } = selectionOf(rule.paramItem)
  if (rule.resourceMode === API_GROUP && !groups.has(rule.resource)) {
    fail(['resource'], 'apiGroups has no valid group of that name.', 'ERR_SPILLWAY_INVALID_OPTION')
  }
  return validated(
    valueRule({
      resource: namedResource(rule.resource, 'resource', groups),
      by,
      grade: rule.grade,
      controlBehavior: rule.controlBehavior,
      count: only ? UNMATCHED_COUNT : rule.count,
      burstCount: rule.burst ?? 0,
      windowMs: windowMsOf(rule),
      maxWaitMs: maxWaitMsOf(rule, input),
      items: new Map(only ? [[only, Math.floor(rule.count)]] : []),
    }),
  )
}
