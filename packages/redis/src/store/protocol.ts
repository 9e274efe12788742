import type { Quota } from '@spillway/core'
import { type Charge, isLeased } from '@spillway/core/store'

// What a script call and the script agree on.
//
// KEYS   the batch's lane, then the keys of its rows
// ARGV   its serial number; how long to remember its reply; as JSON, its operations; and [holder, leaseMs, terms…]
//        With only the first two, it cancels the batch of that number.
// reply  Redis's time in ticks, and the answers. Empty for a batch that was cancelled.

/**
 * An operation is its code followed by its numbers. A row is given by its place in KEYS, and terms by theirs. For a period,
 * a list stands in place of the cost: that, the call's date, its three bounds, the end and serial number of its period, and the
 * notices that a refund withdraws.
 */
export const Op = {
  /** row, terms, cost, times. Its answers stand for `times` calls in all. */
  take: 1,
  /** row, terms, cost, forMs */
  reserve: 2,
  /** limit, windowMs, cells: what the fast path needs of the next terms. A limit of 0 says that it does not apply. */
  terms: 3,
  /** row, its key in format 1. It comes before any other operation on the row. */
  inherit: 4,
  /** mayCommit, count, then row, terms and cost for each. Each has an answer. */
  takeAll: 5,
  /** row, terms, cost, forMs */
  record: 6,
  /** row, terms, cost, limit, the time of the charge, receipt */
  refund: 7,
  /** As `refund`. It has an answer. */
  release: 8,
  /** row, change, least, most */
  lease: 9,
  /** row, forMs, how long after that it still counts towards the next */
  ban: 10,
  /** row */
  reset: 11,
  /** row, the row that holds its bans. It comes before any other operation that needs them. */
  useBans: 12,
  /** row, forMs. A time of 0 ends bans of both kinds. */
  manualBan: 13,
  /** row. It is the `reset` of a period. */
  closePeriod: 14,
  /** row, terms, cost, id. It has an answer, and then the place of its result in `CREDIT_RESULTS`. */
  credit: 15,
} as const

export const CREDIT_RESULTS = ['applied', 'repeated', 'full'] as const

/**
 * An answer is its flags, `remaining` and `resetMs`, then a number for each of the first five flags that it has:
 * `retryAfterMs`, the receipt as a distance from the batch's time, `waitMs`, the limit in force, and `used`.
 * For a period there follow its end, its serial number and its notices.
 * The flags include `call` once for each call that the answer stands for.
 */
export const Flag = {
  refused: 1,
  receipt: 2,
  waits: 4,
  otherLimit: 8,
  used: 16,
  held: 32,
  banned: 64,
  call: 128,
} as const

/** Serial numbers have a fixed width, so that the script compares them as text. */
export const SERIAL_DIGITS = 12

/** The terms of a charge are all its parameters but its key and its cost. They go to the script as JSON. */
export interface Terms extends Pick<Charge, 'mode' | 'maxWaitMs' | 'priority' | 'dryRun'> {
  readonly operation: string
  readonly text: string
}

const ADDITIVE = ['sliding-window', 'fixed-window', 'token-bucket']

/** For each quota and mode, the terms that were last worked out. The next such call most often has the same. */
const latest = new WeakMap<Quota, Partial<Record<Charge['mode'], Terms>>>()

export function termsOf({ quota, mode, maxWaitMs, priority, dryRun }: Charge): Terms {
  const byMode = latest.get(quota) ?? latest.getOrInsert(quota, {})
  const known = byMode[mode]
  if (known?.maxWaitMs === maxWaitMs && known.priority === priority && known.dryRun === dryRun) return known
  const { algorithm, limit, windowMs, cells, burst, reserve, banForMs, warmUpMs, coldFactor } = quota
  // Whether the answers to many such calls can be worked out from the answer to their sum.
  const adds = ADDITIVE.includes(algorithm) && mode === 'take' && warmUpMs === 0 && limit > 0
  const plain = adds && algorithm === 'sliding-window' && banForMs === 0 && !quota.refundable
  const budget = [algorithm, limit, windowMs, cells, burst, reserve, banForMs, warmUpMs, coldFactor, isLeased(quota)]
  const rare = [quota.unit !== undefined, quota.notifyAt ?? false, quota.banStepsMs ?? false]
  const text = JSON.stringify([...budget, adds, mode, maxWaitMs, priority, dryRun, ...rare])
  const terms = {
    mode,
    maxWaitMs,
    priority,
    dryRun,
    text,
    operation: [Op.terms, plain ? limit : 0, windowMs, cells].join(),
  }
  return (byMode[mode] = terms)
}
