import type { ServerResponse } from 'node:http'
import type { Clock } from '@spillway/core'
import { type Checkpoint, type Framework, type HeaderSink, type Passing, ResponseEnd, Visit } from '@spillway/core/kit'
import type { Plan } from '../limits/plans.ts'

/** A request's visit, which ends with its response. */
export class RequestVisit extends Visit<object> {
  /** That of the latest handler whose guards it has come to. */
  plan: Plan | undefined = undefined
  /** The answer of the rules that waited for a GraphQL request's first resolver, by whether its guards had run. */
  resolved: [before?: { passing: Passing<object> }, after?: { passing: Passing<object> }] | undefined = undefined
  private tracked = false

  constructor(
    request: object,
    private readonly response: ServerResponse,
    private readonly framework: Framework<object>,
    private readonly clock: Clock,
  ) {
    super(request)
  }

  /** Takes the request through gates, and sees to it that those which admit it hear of its end. */
  meet(gates: readonly Checkpoint<object>[]): Passing<object> {
    try {
      const passing = this.pass(gates)
      return passing instanceof Promise ? passing.finally(() => this.track()) : passing
    } finally {
      this.track()
    }
  }

  protected override unsentHeaders(): HeaderSink | undefined {
    return this.response.headersSent ? undefined : (this.framework.headers?.(this.context) ?? this.response)
  }

  private track(): void {
    if (this.tracked || !this.open) return
    this.tracked = true
    new ResponseEnd(this.framework.request(this.context), this.response, this.clock, (delivered) => {
      // A request can still come to a guard after a timeout has answered it.
      this.tracked = false
      this.end(delivered)
    })
  }
}
