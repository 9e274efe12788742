import { type Block, type BlockedLimit, retryAfterSeconds, statusOf } from './block'

/** Problem details as in RFC 9457. */
export interface Problem {
  readonly type: string
  readonly title: string
  readonly status: number
  readonly detail: string
  /** For a limit of a plan, or with a unit or a period: its name, as the `RateLimit` header has it. */
  readonly 'violated-policies'?: readonly string[]
  /** For a period: when it ends, as ISO text. */
  readonly resetsAt?: string
}

/** The response to a refused request. It names only a limit that customers buy, and so tells a stranger nothing about other rules. */
export interface Refusal {
  readonly status: number
  readonly contentType: string
  readonly problem: Problem
  /** `problem` as JSON. */
  readonly body: string
}

/** From the draft that defines the `RateLimit` header. */
const QUOTA_EXCEEDED = {
  type: 'https://iana.org/assignments/http-problem-types#quota-exceeded',
  title: 'Quota Exceeded',
}

function refusal(status: number, title: string, detail: string, more?: Partial<Problem>): Refusal {
  const problem = Object.freeze({ type: 'about:blank', title, status, detail, ...more })
  return { status, contentType: 'application/problem+json', problem, body: JSON.stringify(problem) }
}

const REFUSALS = {
  403: refusal(403, 'Forbidden', 'This request is not allowed.'),
  429: refusal(429, 'Too Many Requests', 'This request is over a limit.'),
  503: refusal(503, 'Service Unavailable', 'The service cannot take this request now.'),
}

function meteredRefusal(block: Block, { policy, unit, reason, period, resetsAt }: BlockedLimit): Refusal {
  const name = policy === undefined ? '' : ` ${JSON.stringify(policy)}`
  const details = {
    spent: `The quota${name} has too few ${unit} left for this ${period}. It resets at ${resetsAt?.toISOString()}.`,
    'too-large': `This request costs more ${unit} than the limit${name} allows. A retry will not help.`,
    'too-fast': `This request is over the limit${name}. Slow down, and try again in ${retryAfterSeconds(block)} s.`,
  }
  return refusal(429, REFUSALS[429].problem.title, details[reason], {
    ...(reason === 'spent' && QUOTA_EXCEEDED),
    ...(policy !== undefined && { 'violated-policies': [policy] }),
    ...(resetsAt && reason !== 'too-fast' && { resetsAt: resetsAt.toISOString() }),
  })
}

/** The response that suits a block. */
export function refusalOf(block: Block): Refusal {
  return block.limit ? meteredRefusal(block, block.limit) : REFUSALS[statusOf(block)]
}

/**
 * What a user's callback threw, fit for a framework's error path. Express takes `undefined` and `'route'` for leave to
 * go on, and Koa never answers a request that failed with `undefined`.
 */
export function toError(thrown: unknown): Error {
  if (typeof thrown === 'object' && thrown !== null) return thrown as Error
  return new Error(`A callback given to Spillway threw ${String(thrown)}`)
}
