import { ConfigError } from '../../config/config-error'
import { isRecord } from '../../config/options'
import type { SentinelRules } from '../sentinel'

type List = keyof SentinelRules

/** Fields that identify the list that a Sentinel rule belongs to. The first line that has one of a rule's fields wins. */
const DISTINCTIVE_FIELDS: Readonly<Record<List, readonly string[]>> = {
  apiGroups: ['apiName'],
  system: ['highestSystemLoad', 'avgLoad', 'highestCpuUsage', 'qps', 'avgRt', 'maxThread'],
  degrade: ['timeWindow', 'minRequestAmount', 'statIntervalMs', 'slowRatioThreshold'],
  param: ['paramIdx', 'durationInSec', 'burstCount', 'paramFlowItemList'],
  gateway: ['resourceMode', 'intervalSec', 'interval', 'intervalUnit', 'paramItem', 'maxQueueingTimeoutMs', 'burst'],
  flow: ['count', 'grade', 'controlBehavior'],
  authority: ['strategy'],
}
const LISTS = Object.keys(DISTINCTIVE_FIELDS) as List[]

/** A flow rule that keeps to these values says nothing that a gateway rule could not. */
const FLOW_DEFAULTS = { limitApp: 'default', strategy: 0, clusterMode: false, maxQueueingTimeMs: 500 }

function couldBeGatewayRule(item: unknown): boolean {
  if (!isRecord(item)) return false
  return Object.entries(FLOW_DEFAULTS).every(
    ([name, value]) => (item[name] ?? value) === value || item[name] === String(value),
  )
}

function listOf(item: unknown): List | undefined {
  if (!isRecord(item) || 'kind' in item || 'limit' in item) return undefined
  // Sentinel's dashboard wraps some rules in an entity.
  const rule = isRecord(item.rule) ? item.rule : item
  return LISTS.find((list) => DISTINCTIVE_FIELDS[list].some((name) => name in rule))
}

/** A file's content as `fromSentinel` takes it, or undefined if it is not Sentinel's. A bare list is put under its name. */
export function asSentinelRules(content: unknown): SentinelRules | undefined {
  if (isRecord(content)) return !('rules' in content) && LISTS.some((list) => list in content) ? content : undefined
  if (!Array.isArray(content)) return undefined
  const lists = new Set(content.flatMap((item) => listOf(item) ?? []))
  // A gateway rule needs no field that a flow rule lacks.
  if (lists.has('gateway') && content.every((item) => listOf(item) !== 'flow' || couldBeGatewayRule(item))) {
    lists.delete('flow')
  }
  const [list, other] = lists
  if (other) {
    const message = `these could be Sentinel's ${list} or ${other} rules. Say which, as in { "${list}": [ … ] }.`
    throw new ConfigError('rules', [{ code: 'ERR_SPILLWAY_UNREADABLE_RULES', path: [], message }])
  }
  return list && { [list]: content }
}
