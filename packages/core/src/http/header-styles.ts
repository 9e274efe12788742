import { isTighter } from '../algorithms/charge'
import { field } from '../config/fields'
import { retryAfterSeconds } from '../slots/block'
import type { RuleCharge } from '../slots/call'
import { isThenable } from '../time/thenable'
import { writeDraft10 } from './draft-headers'
import type { HeaderSink } from './request-adapter'

/** Where a client stands with one limit, as a `headers` function gets it. */
export interface ShownLimit {
  /** Its name, or a label made from its fields. */
  readonly name: string
  readonly limit: number
  readonly remaining: number
  /** The seconds until `remaining` next rises. */
  readonly resetSeconds: number
  /** The same moment as a Unix time, in seconds. */
  readonly resetTime: number
  /** Set if it has refused the request, and a retry can help. */
  readonly retryAfterSeconds: number | undefined
  /** Undefined for a period. */
  readonly windowSeconds: number | undefined
}

/** Gives the headers for one limit. Of several limits that give one header, the tightest wins. It cannot be async. */
export type HeaderFunction = (limit: ShownLimit) => Readonly<Record<string, string | number | undefined>>

const policyOf = ({ limit, windowSeconds }: ShownLimit): string =>
  windowSeconds ? `${limit};w=${windowSeconds}` : `${limit}`

/** The styles that have room for one limit. */
const OLDER_STYLES = {
  'draft-7': (it) => ({
    'RateLimit-Policy': policyOf(it),
    RateLimit: `limit=${it.limit}, remaining=${it.remaining}, reset=${it.resetSeconds}`,
  }),
  'draft-6': (it) => ({
    'RateLimit-Policy': policyOf(it),
    'RateLimit-Limit': it.limit,
    'RateLimit-Remaining': it.remaining,
    'RateLimit-Reset': it.resetSeconds,
  }),
  legacy: (it) => ({
    'X-RateLimit-Limit': it.limit,
    'X-RateLimit-Remaining': it.remaining,
    'X-RateLimit-Reset': it.resetTime,
  }),
  'legacy-seconds': (it) => ({
    'X-RateLimit-Limit': it.limit,
    'X-RateLimit-Remaining': it.remaining,
    'X-RateLimit-Reset': it.resetSeconds,
  }),
} satisfies Record<string, HeaderFunction>

/** A set of headers that tells a client what it has left. */
export type HeaderStyle = 'draft-10' | keyof typeof OLDER_STYLES | HeaderFunction

const NAMES = ['draft-10', ...Object.keys(OLDER_STYLES)]

/** Two drafts would write the same header, and so would two legacy styles. */
function areStyles(styles: readonly unknown[]): boolean {
  const names = styles.filter((style) => typeof style !== 'function') as string[]
  return (
    names.every((name) => NAMES.includes(name)) &&
    new Set(names.map((name) => name.split('-')[0])).size === names.length
  )
}

/** The field of the option `headers`. */
export const HEADERS_FIELD = field.custom(
  `${NAMES.map((name) => `'${name}'`).join(', ')}, a function, false, or a list with one draft and one legacy style`,
  (it) => it === false || areStyles([it].flat()),
)

function shownLimitOf(charge: RuleCharge): ShownLimit {
  const { rule, quota, period, limit, remaining, resetMs } = charge
  return {
    name: rule.policy!,
    limit: Math.floor(period ? limit : quota.limit) || Math.floor(Math.min(1, quota.limit && quota.burst)),
    remaining,
    resetSeconds: Math.ceil(resetMs / 1_000),
    resetTime: Math.ceil(((period?.date ?? Date.now()) + resetMs) / 1_000),
    retryAfterSeconds: charge.allowed ? undefined : retryAfterSeconds(charge),
    windowSeconds: period ? undefined : Math.ceil(quota.windowMs / 1_000),
  }
}

/** Writes the headers of one style. */
export function writeStyle(response: HeaderSink, style: HeaderStyle, charges: readonly RuleCharge[]): void {
  if (style === 'draft-10') return writeDraft10(response, charges)
  const headersOf = typeof style === 'function' ? style : OLDER_STYLES[style]
  const tightestLast =
    charges.length === 1 ? charges : charges.toSorted((one, other) => (isTighter(one, other) ? 1 : -1))
  for (const charge of tightestLast) {
    const headers: ReturnType<HeaderFunction> = headersOf(shownLimitOf(charge))
    if (isThenable(headers)) throw new TypeError('A headers function cannot be async.')
    for (const name in headers) if (headers[name] != null) response.setHeader(name, `${headers[name]}`)
  }
}
