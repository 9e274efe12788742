/** The rate algorithms, by the names that rules give them. */
export const ALGORITHMS = ['sliding-window', 'fixed-window', 'token-bucket', 'leaky-bucket'] as const

/** How a rate rule spreads its limit over time. */
export type AlgorithmName = (typeof ALGORITHMS)[number]

/** What decides while a shared store cannot. */
export const OUTAGE_POLICIES = ['local', 'allow', 'deny'] as const

/** Limit in this process, admit every call, or refuse every call. */
export type OutagePolicy = (typeof OUTAGE_POLICIES)[number]

/** The highest `maxKeys`. */
export const MAX_KEYS = 30_000_000

/** What one key may use. A rule has one quota, and one more for each of its `overrides`. */
export interface Quota {
  /** The rule's identity. Quotas with the same id count in the same place, and agree on algorithm and window. */
  readonly id: string
  /** The rule's name in warnings. */
  readonly label?: string
  /** What its bans are kept under. Unlike `id`, it stays when a named rule's window or algorithm changes. */
  readonly banId: string
  /** `concurrency` counts calls in flight, and uses no field below but `limit`. `period` counts by the calendar. */
  readonly algorithm: AlgorithmName | 'concurrency' | 'period'
  readonly limit: number
  /** What it counts, unless that is requests. Even a cost of 0 then passes only while something remains. */
  readonly unit?: string | undefined
  /** For a period: the shares of its limit to announce. */
  readonly notifyAt?: readonly number[] | undefined
  /** For a period: the most that one lasts. */
  readonly windowMs: number
  readonly cells: number
  readonly burst: number
  readonly reserve: number
  /** 0 for no ban. */
  readonly banForMs: number
  /** If further bans are longer: the length of each in turn. `banForMs` is then the longest. */
  readonly banStepsMs?: readonly number[] | undefined
  /** 0 for no warm-up. */
  readonly warmUpMs: number
  readonly coldFactor: number
  readonly maxKeys: number
  /** Undefined for the store's own policy. */
  readonly onOutage?: OutagePolicy | undefined
  /** Whether a charge stays unsettled until its call's outcome is known. Unsettled charges earn no ban. */
  readonly refundable: boolean
  /** Whether the rule has a budget for each key, or one for all its calls. */
  readonly keyed: boolean
  /** Whether keys may be credentials, which a store must not write down as they are. */
  readonly secret: boolean
}
