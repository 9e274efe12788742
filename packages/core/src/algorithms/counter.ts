import type { Charge } from './charge'

/** All the counts of one rule in this process. */
export interface Counter {
  /** The number of keys held. */
  readonly size: number
  /** Answers a charge. With `commit`, also uses its cost where its mode says so. */
  decide(charge: Charge, now: number, commit: boolean): void
  /** Ends a held charge, and gives its cost back if `refund`. */
  settle(charge: Charge, refund: boolean): void
}

/** Answers charges as one decision, in whatever counts them. None is used if any refuses, or unless it `mayCommit`. */
export function decideAll<C extends Charge>(
  counts: { decide(charge: C, now: number, commit: boolean): void },
  charges: readonly C[],
  now: number,
  mayCommit: boolean,
): void {
  // The last charge is tried for real: if it passes too, only the others need a second look.
  const last = charges.length - 1
  for (let i = 0; i <= last; i++) {
    const charge = charges[i]!
    counts.decide(charge, now, i === last && mayCommit)
    mayCommit &&= !charge.refuses
  }
  if (mayCommit) for (let i = 0; i < last; i++) counts.decide(charges[i]!, now, true)
}
