import type { Quota } from '@spillway/core'
import { type Charge, isLeased } from '@spillway/core/store'

// What a script call and the script agree on.
//
// KEYS   the batch's lane, then the keys of its rows
// ARGV   its serial number; how long to remember its reply; as JSON, its operations; and [holder, leaseMs, terms…]
//        With only the first two, it cancels the batch of that number.
// reply  Redis's time in ticks, and the answers. Empty for a batch that was cancelled.

/** An operation is its code followed by its numbers. A row is given by its place in KEYS, and terms by theirs. */
export const Op = {
  /** row, terms, cost, times. Its answers stand for `times` calls in all. */
  take: 1,
  /** row, terms, cost, forMs */
  reserve: 2,
  /** limit, windowMs, cells: what the shortcut needs of the next terms. A limit of 0 says that it does not apply. */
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
  /** row, forMs */
  ban: 10,
  /** row */
  reset: 11,
  /** row, the row that holds its bans. It comes before any other operation that needs them. */
  useBans: 12,
} as const

/**
 * An answer is its flags, `remaining` and `resetMs`, then a number for each of the first four flags that it has:
 * `retryAfterMs`, the receipt as a distance from the batch's time, `waitMs`, and the limit in force.
 * The flags include `call` once for each call that the answer stands for.
 */
export const Flag = { refused: 1, receipt: 2, waits: 4, warming: 8, held: 16, banned: 32, call: 64 } as const

/** Serial numbers have a fixed width, so that the script compares them as text. */
export const SERIAL_DIGITS = 12

/** All of a charge but its key and its cost, as JSON. */
export interface Terms extends Pick<Charge, 'mode' | 'maxWaitMs' | 'priority' | 'dryRun'> {
  readonly operation: string
  readonly text: string
}

/** For each quota, the terms that were last worked out. Its next call most often has the same. */
const latest = new WeakMap<Quota, Terms>()

export function termsOf({ quota, mode, maxWaitMs, priority, dryRun }: Charge): Terms {
  const known = latest.get(quota)
  if (known?.mode === mode && known.maxWaitMs === maxWaitMs && known.priority === priority && known.dryRun === dryRun) {
    return known
  }
  const { algorithm, limit, windowMs, cells, burst, reserve, banForMs, warmUpMs, coldFactor } = quota
  // Whether the answers to many such calls can be worked out from the answer to their sum.
  const adds =
    algorithm !== 'concurrency' && algorithm !== 'leaky-bucket' && mode === 'take' && warmUpMs === 0 && limit > 0
  const plain = adds && algorithm === 'sliding-window' && banForMs === 0 && !quota.refundable
  const budget = [algorithm, limit, windowMs, cells, burst, reserve, banForMs, warmUpMs, coldFactor, isLeased(quota)]
  const text = JSON.stringify([...budget, adds, mode, maxWaitMs, priority, dryRun])
  const terms = {
    mode,
    maxWaitMs,
    priority,
    dryRun,
    text,
    operation: [Op.terms, plain ? limit : 0, windowMs, cells].join(),
  }
  latest.set(quota, terms)
  return terms
}
