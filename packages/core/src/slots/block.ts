import { STATUS_CODES } from 'node:http'
import type { RuleKind } from '../rules/rule'
import type { Period } from '../time/calendar'

/** Why a call was refused. */
export interface Block {
  /** The rule's kind; `store` for a rule that denies in an outage; `pause`; or whatever a custom slot says. */
  readonly kind: RuleKind | (string & {})
  /** The rule's name, or a label made from its fields. */
  readonly rule: string
  readonly resource: string
  /** For rate rules the longest true wait, for others a hint. `Infinity` when no retry can help. */
  readonly retryAfterMs: number
  /** For a rule with a plan, a unit or a period: what its client may be told. */
  readonly limit?: BlockedLimit
}

/** The limit that a call has met. */
export interface BlockedLimit {
  /** Its name in headers, if it has one. */
  readonly policy: string | undefined
  readonly unit: string
  /**
   * - `spent`: a period's quota has no room for the call.
   * - `too-large`: the call's cost is more than the whole limit.
   * - `too-fast`: anything else. The client should slow down.
   */
  readonly reason: 'spent' | 'too-large' | 'too-fast'
  readonly period?: Period
  /** When the period ends. */
  readonly resetsAt?: Date
}

/** The HTTP status that suits a refusal. */
export function statusOf({ kind }: Block): 403 | 429 | 503 {
  if (kind === 'access') return 403
  return kind === 'breaker' || kind === 'system' || kind === 'store' ? 503 : 429
}

/** The whole seconds for `Retry-After`, never 0; undefined when no retry can help. */
export function retryAfterSeconds({ retryAfterMs }: Pick<Block, 'retryAfterMs'>): number | undefined {
  return Number.isFinite(retryAfterMs) ? Math.max(1, Math.ceil(retryAfterMs / 1_000)) : undefined
}

/** Marks an adapter's own exception for a refusal as a `BlockedError`, where it has to extend a framework's class. */
export const BLOCKED: unique symbol = Symbol.for('spillway.blocked')

/** A refusal that nothing else handled. Left to a framework's default error handler, it gives the right response. */
export class BlockedError extends Error {
  override readonly name = 'BlockedError'
  readonly code = 'ERR_SPILLWAY_BLOCKED'
  readonly status: number
  readonly headers: Readonly<Record<string, string>>

  constructor(readonly block: Block) {
    super(`${JSON.stringify(block.resource)} was refused by the ${block.kind} rule ${JSON.stringify(block.rule)}`)
    const seconds = retryAfterSeconds(block)
    this.status = statusOf(block)
    this.headers = seconds === undefined ? {} : { 'Retry-After': String(seconds) }
  }

  /** For Hono's error handler. */
  getResponse(): Response {
    return new Response(STATUS_CODES[this.status], { status: this.status, headers: this.headers })
  }

  /** Holds for every refusal, such as Nest's `BlockedException`. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    if (Function.prototype[Symbol.hasInstance].call(this, value)) return true
    return this === BlockedError && typeof value === 'object' && value !== null && BLOCKED in value
  }
}
