import type { Checkpoint, DeclaredLimit } from '@spillway/core/kit'
import type { Handler } from '../metadata.ts'
import type { Limit } from './limits.ts'
import type { Plan } from './plans.ts'

type Row<Context> = readonly Checkpoint<Context>[]

/** The gates that limits have on one kind of transport, lined up once for each plan. */
export class Gates<Context> {
  private readonly gates = new Map<Limit, Checkpoint<Context>>()
  private readonly fallbacks = new Map<Checkpoint<Context>, Handler | undefined>()
  private readonly rows = new Map<Plan, readonly [before: Row<Context>, after: Row<Context>]>()

  constructor(private readonly make: (limit: DeclaredLimit) => Checkpoint<Context>) {}

  of(plan: Plan, afterGuards: boolean): Row<Context> {
    let rows = this.rows.get(plan)
    if (!rows) {
      const limits = [...plan.appWide, ...plan.decorated]
      const row = (late: boolean): Row<Context> =>
        limits.filter((limit) => limit.afterGuards === late).map((limit) => this.gateOf(limit))
      this.rows.set(plan, (rows = [row(false), row(true)]))
    }
    return rows[afterGuards ? 1 : 0]
  }

  gateOf(limit: Limit): Checkpoint<Context> {
    let gate = this.gates.get(limit)
    if (!gate) {
      this.gates.set(limit, (gate = this.make(limit.declared)))
      this.fallbacks.set(gate, limit.fallback)
    }
    return gate
  }

  fallbackOf(gate: Checkpoint<Context>): Handler | undefined {
    return this.fallbacks.get(gate)
  }
}
