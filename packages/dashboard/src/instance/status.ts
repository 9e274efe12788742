import type { Snapshot } from '@spillway/core'
import { MAX_LISTED, type Status } from '../protocol'

/** The first few of some keys, busiest first. */
export function busiest<T extends { admitted: number; refused: number }>(keys: T[]): T[] {
  return keys.sort((one, other) => other.admitted + other.refused - one.admitted - one.refused).slice(0, MAX_LISTED)
}

/** The parts of a report's status that come from the engine's snapshot. */
export function statusOf(snapshot: Snapshot): Omit<Status, 'eventLoopDelayMs' | 'cpu' | 'sources'> {
  const { keys, store, storeBacklog, breakers, queues, outbound, autoLimits, hotKeys, fairShares } = snapshot
  const isPlain = ({ state, forced }: Snapshot['breakers'][number]): number => Number(state === 'closed' && !forced)
  return {
    keys,
    store,
    storeBacklog,
    breakers: breakers.toSorted((one, other) => isPlain(one) - isPlain(other)).slice(0, MAX_LISTED),
    queues: queues.slice(0, MAX_LISTED),
    pauses: outbound
      .flatMap(({ resource, pausedForMs }) => (pausedForMs > 0 ? { resource, leftMs: pausedForMs } : []))
      .slice(0, MAX_LISTED),
    autoLimits: autoLimits.slice(0, MAX_LISTED),
    hotKeys: busiest(hotKeys.flatMap(({ keys, ...rule }) => keys.map((figures) => ({ ...rule, ...figures })))),
    fairShares: busiest(fairShares.flatMap(({ rule, clients }) => clients.map((figures) => ({ rule, ...figures })))),
  }
}
