import { Charge, keptQuotaOf } from '../../algorithms/charge'
import { EPSILON } from '../../algorithms/rounding'
import type { FullStore } from '../../stores/store'
import type { RuleCharge, Settled } from '../call'

/**
 * Keeps what one charge has used at its call's true cost. What is more is a further charge, since a window counts it from
 * now. What is less is handed back from the latest charge first. Totals that come while the store is being told are merged.
 */
export class Settlement implements Settled {
  private readonly charges: Charge[]
  private total: number
  private target: number
  private pending: Promise<void> | undefined

  constructor(
    private readonly first: RuleCharge,
    private readonly store: FullStore,
  ) {
    this.charges = [first]
    this.total = this.target = first.cost
  }

  settle(cost: number): void | Promise<void> {
    this.target = cost
    return this.pending ?? this.catchUp()
  }

  private catchUp(): void | Promise<void> {
    const more = this.target - this.total
    this.pending = undefined
    if (Math.abs(more) <= EPSILON) return undefined
    this.total = this.target
    const told = more > 0 ? this.charge(more) : this.handBack(-more)
    return told ? (this.pending = told.then(() => this.catchUp())) : undefined
  }

  private charge(cost: number): void | Promise<void> {
    const { quota, key, period, priority } = this.first
    const charge = new Charge(keptQuotaOf(quota), key, cost, 'overdraw', 0, priority)
    charge.period = period?.sequel()
    this.charges.push(charge)
    return this.store.take([charge])
  }

  private handBack(cost: number): void | Promise<unknown> {
    const { charges, first } = this
    let told: Promise<unknown> | undefined
    for (let charge = charges.at(-1); charge && cost > EPSILON; charge = charges.at(-1)) {
      const part = Math.min(cost, charge.cost)
      if (part === charge.cost) charges.pop()
      cost -= part
      // One whose period was over has used nothing. The first may have been kept by its call's outcome.
      if (charge !== first && !charge.held) charge.cost -= part
      else if (part > 0) {
        const refunded = this.store.refund(charge, part)
        if (refunded) told = told && told !== refunded ? Promise.all([told, refunded]) : refunded
      }
    }
    return told
  }
}
