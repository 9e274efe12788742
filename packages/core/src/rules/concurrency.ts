import type { Client } from '../algorithms/fair-credits'
import { isRecord } from '../config/options'
import { buildKeys, type KeyRule } from '../keys/key'
import { type KeySource, KeySelector, type ParamSource } from '../keys/selector'
import { Quotas } from './quotas'
import type { Fairness, Rule } from './rule'

const DEFAULT_BOUNDS = { min: 1, max: 1_000 }

/** Between what an automatic limit is found. */
export interface Bounds {
  readonly min: number
  readonly max: number
}

/** Whether a concurrency limit, which may not have been checked yet, is automatic. */
export function isAuto(limit: unknown): boolean {
  return isRecord(limit) || (typeof limit === 'string' && limit.trim().toLowerCase() === 'auto')
}

/** Undefined unless a rule's limit is automatic. */
export function boundsOf(rule: Rule): Bounds | undefined {
  if (rule.kind !== 'concurrency' || !isAuto(rule.limit)) return undefined
  const { min = DEFAULT_BOUNDS.min, max = Math.max(DEFAULT_BOUNDS.max, Number(min)) } =
    typeof rule.limit === 'object' ? rule.limit : {}
  return { min: Number(min), max: Number(max) }
}

/** Whether some fields of a limiter are of a limit that all clients have in common, and that so inherits no `by`. */
export function isCommon({
  concurrency,
  fairBy,
}: {
  readonly concurrency?: unknown
  readonly fairBy?: unknown
}): boolean {
  return isAuto(concurrency) || fairBy !== undefined
}

/** Tells apart the clients of a rule with `fairBy`. A client's weight is the limit of its quota. */
export class Clients implements KeyRule {
  readonly selector: KeySelector
  readonly quotas: Quotas
  readonly keyIsGiven = false
  readonly perCaller = false
  readonly skipsMissing = false
  readonly separatesPreflights = false

  constructor({ fairBy, weights }: Fairness) {
    const selector = (this.selector = new KeySelector(fairBy!))
    const traits = {
      id: '',
      banId: '',
      algorithm: 'concurrency',
      refundable: false,
      keyed: true,
      secret: true,
    } as const
    this.quotas = new Quotas({ limit: 1, overrides: weights }, traits, (text) => selector.normalize(text))
  }

  /** A call with several values goes by the first. Those that cannot be counted are one client. */
  of(call: KeySource, pattern: ParamSource | undefined): Client {
    let client: Client | undefined
    buildKeys(this, call, { addKey: (_call, { limit }, key) => void (client ??= { key, weight: limit }) }, pattern)
    return client ?? { key: '', weight: 1 }
  }
}
