import type { Quota } from '../algorithms/quota'
import { REQUESTS } from '../algorithms/cost'
import { LONGEST_MS } from '../time/calendar'
import { msOr, toMs } from '../time/duration'
import type { Budget, Count, Overrides, RateFields } from './rule'
import { ValueMap } from '../keys/value-map'

const DEFAULT_CELLS = 100
const DEFAULT_COLD_FACTOR = 3
const DEFAULT_MAX_KEYS = 1_000_000

/** What a quota takes from its rule besides the budget. */
export type QuotaTraits = Pick<Quota, 'id' | 'label' | 'banId' | 'algorithm' | 'refundable' | 'keyed' | 'secret'>

/** A budget, or the part of one that a concurrency rule has. */
type AnyBudget = Partial<RateFields> & Pick<Budget, 'limit'>

/** A rule's quota, and those of its overrides. */
export class Quotas {
  readonly base: Quota
  readonly maxWaitMs: number
  readonly hasOverrides: boolean
  /** Only for a rule that bans for failures. */
  private readonly twins: Map<Quota, Quota> | undefined
  private readonly overrides: ValueMap<Quota> | undefined

  constructor(budget: AnyBudget, traits: QuotaTraits, normalize?: (text: string) => string) {
    this.base = quotaOf(budget, traits, budget.limit, budget.burst)
    this.maxWaitMs = msOr(budget.maxWait, traits.algorithm === 'leaky-bucket' ? this.base.windowMs : 0)
    const toQuota = (override: Overrides[string]): Quota =>
      typeof override === 'object'
        ? quotaOf(budget, traits, override.limit, override.burst)
        : quotaOf(budget, traits, override, undefined)
    const entries = Object.entries(budget.overrides ?? {}).map(([text, override]) => [text, toQuota(override)] as const)
    if (budget.count === 'failures' && budget.banFor !== undefined) this.twins = new Map()
    this.hasOverrides = entries.length > 0
    this.overrides = this.hasOverrides ? new ValueMap(entries, normalize) : undefined
  }

  /**
   * For a rule that bans for failures: a second count, with no ban, that also keeps the failures which may not be the
   * client's. A request is charged to both, so such failures use up its budget and cannot get it banned.
   */
  twinOf(quota: Quota): Quota | undefined {
    const { twins } = this
    if (twins && !twins.has(quota)) {
      const id = `${quota.id} without ban`
      twins.set(quota, { ...quota, id, banId: id, banForMs: 0, banStepsMs: undefined, notifyAt: undefined })
    }
    return twins?.get(quota)
  }

  /** The quota for a value. */
  of(value: string): Quota {
    return this.overrides?.get(value) ?? this.base
  }
}

function quotaOf(budget: AnyBudget, traits: QuotaTraits, limit: Count, burst: Count | undefined): Quota {
  // A bucket that refills by half a token a window must still hold a whole one.
  const smallestSize = traits.algorithm.endsWith('bucket') ? 1 : 0
  const banStepsMs = [budget.banFor ?? []].flat().map(toMs)
  // A dry run must not tell customers anything.
  const shares = budget.dryRun ? undefined : budget.notifyAt?.map(Number)
  return {
    id: traits.id,
    label: traits.label,
    banId: traits.banId,
    algorithm: traits.algorithm,
    limit: Number(limit),
    unit: budget.unit === REQUESTS ? undefined : budget.unit,
    notifyAt: shares && [...new Set(shares)].sort((one, other) => one - other),
    windowMs: budget.period ? LONGEST_MS[budget.period] : msOr(budget.window, 0),
    cells: Number(budget.cells ?? DEFAULT_CELLS),
    burst: Number(burst ?? Math.max(Number(limit), smallestSize)),
    reserve: Number(budget.reserve ?? 0),
    banForMs: Math.max(0, ...banStepsMs),
    banStepsMs: banStepsMs.length > 1 ? banStepsMs : undefined,
    warmUpMs: msOr(budget.warmUp, 0),
    coldFactor: Number(budget.coldFactor ?? DEFAULT_COLD_FACTOR),
    maxKeys: Number(budget.maxKeys ?? DEFAULT_MAX_KEYS),
    onOutage: budget.onOutage,
    refundable: traits.refundable,
    keyed: traits.keyed,
    secret: traits.secret,
  }
}
