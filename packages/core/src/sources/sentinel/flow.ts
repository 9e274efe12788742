import { toDuration } from '../../time/duration'
import { field } from '../../config/fields'
import { show } from '../../config/options'
import type { Audience, Rule } from '../../rules/rule'
import type { ApiGroups } from './api-groups'
import { CLUSTER_FIELDS, clusterWindowMs } from './cluster'
import { namedResource, resourceOf } from './paths'
import { check, type Checked, code, COMMON_FIELDS, CONCURRENCY, fail, QUEUE, text, validated, WARM_UP } from './reader'

const FIELDS = {
  ...COMMON_FIELDS,
  grade: code(1),
  count: field.number(),
  strategy: code(2),
  refResource: text(),
  controlBehavior: code(3),
  warmUpPeriodSec: field.optional(field.number()),
  maxQueueingTimeMs: field.optional(field.number()),
  ...CLUSTER_FIELDS,
}

const RELATE = 1
/** The entrances that Sentinel and its web and gateway adapters put calls under. */
const BUILT_IN_ENTRANCE = /^sentinel_\w+_context(?:$|_default$|\$\$)/

function callerOf(limitApp = ''): string | undefined {
  const name = limitApp.trim()
  const keyword = ['default', 'other'].find((it) => it === name.toLowerCase())
  if (keyword && keyword !== name) {
    fail(
      ['limitApp'],
      `${show(name)} is ambiguous: it differs from the keyword '${keyword}' only in letter case, so Sentinel takes it ` +
        `for a caller's name. Write '${keyword}', or a Spillway rule with caller: ${name}.`,
    )
  }
  return name === '' || name === 'default' ? undefined : name
}

function audienceOf(
  { limitApp, strategy, refResource = '', regex }: Checked<typeof FIELDS>,
  groups: ApiGroups,
): Audience {
  const caller = callerOf(limitApp)
  const by = regex ? 'resource' : undefined
  if (!strategy) return { caller, by }
  if (refResource.trim() === '') fail(['refResource'], `strategy ${strategy} needs it.`, 'ERR_SPILLWAY_MISSING_OPTION')
  const other = namedResource(refResource, 'refResource', groups)
  if (strategy === RELATE) return { caller, related: other }
  if (BUILT_IN_ENTRANCE.test(refResource)) {
    fail(['refResource'], 'no call has that entrance here. Name the outermost resource or route, or use strategy 0.')
  }
  if (caller) {
    fail(
      ['limitApp'],
      'Sentinel refuses this caller for the calls of all callers under the entrance. ' +
        'A rule with caller and entrance counts its own calls alone: write that, or use default.',
    )
  }
  return { by, entrance: other }
}

/** Translates a `FlowRule`. */
export function flowRule(input: unknown, groups: ApiGroups): Rule {
  const rule = check(FIELDS, input)
  const { grade, count, controlBehavior = 0, warmUpPeriodSec = 10, maxQueueingTimeMs = 500, clusterMode } = rule
  const behavior = grade === CONCURRENCY ? 0 : controlBehavior
  const audience = audienceOf(rule, groups)
  if (clusterMode && (behavior !== 0 || Object.values(audience).some(Boolean))) {
    fail(
      ['clusterMode'],
      `Sentinel's token server ignores limitApp, strategy, controlBehavior and regex, which would take effect here. ` +
        'Remove them, or write a Spillway rule.',
    )
  }
  if (behavior & QUEUE && audience.related) {
    fail(['strategy'], 'a related rule cannot queue. Sentinel paces the resource by its own calls, as strategy 0 does.')
  }
  if (behavior & QUEUE && audience.caller === 'other') {
    fail(['limitApp'], `Sentinel puts all other callers in one queue, and here each has its own. Use default.`)
  }

  const windowMs = clusterMode ? clusterWindowMs(rule.clusterConfig) : 1_000
  const common = { resource: resourceOf(rule, groups), ...audience, local: clusterMode ? undefined : true }
  if (grade === CONCURRENCY) return validated({ kind: 'concurrency', ...common, limit: count })
  return validated({
    kind: 'rate',
    ...common,
    limit: (count * windowMs) / 1_000,
    window: toDuration(windowMs),
    warmUp: behavior & WARM_UP ? toDuration(warmUpPeriodSec * 1_000) : undefined,
    ...(behavior & QUEUE ? { algorithm: 'leaky-bucket', maxWait: toDuration(maxQueueingTimeMs) } : {}),
  })
}
