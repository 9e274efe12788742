// `RateLimit` and `RateLimit-Policy`, as draft-ietf-httpapi-ratelimit-headers-10 has them.
import type { Quota } from '../algorithms/quota'
import { EPSILON } from '../algorithms/rounding'
import type { RuleCharge } from '../slots/call'
import type { HeaderSink } from './request-adapter'

/** The text that is the same for every response, and that of the latest wait, which refusals repeat. */
interface Prepared {
  /** Its quoted name, and the semicolon after it. */
  readonly head: string
  readonly policy: string
  /** What follows its limit. */
  readonly policySuffix: string
  readonly statusPrefix: string
  seconds: number
  statusSuffix: string
  /** The status when nothing remains. */
  spent: string
}

/** The most windows over which a fractional limit is looked at to make it whole. */
const MAX_WINDOWS = 1_000
/** The largest that a structured field can carry. */
const MAX_INTEGER = 999_999_999_999_999

/** For each quota: under its own name, and then under those that it gets when others in a response have taken that. */
const prepared = new WeakMap<Quota, Prepared[]>()

/** A structured field's string holds printable ASCII alone, so all else is percent-encoded. */
function quoted(name: string): string {
  const ascii = name.replace(/[^ -~]+/g, (text) =>
    Buffer.from(text).toString('hex').toUpperCase().replace(/../g, '%$&'),
  )
  return `"${ascii.replace(/["\\]/g, '\\$&')}"`
}

/** The field is a whole number. A bucket's half a call a minute is one in two minutes; a window's is none. */
function wholeRate({ algorithm, limit, windowMs }: Quota): [limit: number, windowMs: number] {
  if (algorithm.endsWith('bucket')) {
    for (let windows = 1; windows <= MAX_WINDOWS; windows++) {
      const total = limit * windows
      if (Math.abs(total - Math.round(total)) < EPSILON) return [Math.round(total), windowMs * windows]
    }
    if (limit < 1) return [1, Math.ceil(windowMs / limit / 1_000) * 1_000]
  }
  return [Math.floor(limit), windowMs]
}

function prepare({ quota, rule }: RuleCharge, variant = 0): Prepared {
  let variants = prepared.get(quota)
  if (!variants) prepared.set(quota, (variants = []))
  if (variants[variant]) return variants[variant]
  const head = `${quoted(variant === 0 ? rule.policy! : `${rule.policy}-${variant + 1}`)};`
  const [limit, windowMs] = wholeRate(quota)
  // Periods differ in length, so they have none.
  const window = quota.algorithm !== 'period' && windowMs % 1_000 === 0 ? `;w=${windowMs / 1_000}` : ''
  const policySuffix = (quota.unit === undefined ? '' : `;qu="${quota.unit}"`) + window
  const policy = `${head}q=${limit}${policySuffix}`
  const blank = { seconds: -1, statusSuffix: '', spent: '' }
  return (variants[variant] = { head, policy, policySuffix, statusPrefix: `${head}r=`, ...blank })
}

function statusOf(texts: Prepared, { remaining, resetMs }: RuleCharge): string {
  const seconds = Math.ceil(resetMs / 1_000)
  if (seconds !== texts.seconds) {
    texts.seconds = seconds
    texts.statusSuffix = `;t=${seconds}`
    texts.spent = ''
  }
  if (remaining > 0) return texts.statusPrefix + remaining + texts.statusSuffix
  return (texts.spent ||= texts.statusPrefix + remaining + texts.statusSuffix)
}

/** Tells of each limit. */
export function writeDraft10(response: HeaderSink, charges: readonly RuleCharge[]): void {
  let policies = ''
  let statuses = ''
  for (const charge of charges) {
    let texts = prepare(charge)
    for (let variant = 1; policies !== '' && policies.includes(texts.head); variant++) texts = prepare(charge, variant)
    const status = statusOf(texts, charge)
    const hasCredit = charge.period !== undefined && charge.limit !== charge.quota.limit
    const policy = hasCredit
      ? `${texts.head}q=${Math.min(Math.floor(charge.limit), MAX_INTEGER)}${texts.policySuffix}`
      : texts.policy
    policies = policies ? `${policies}, ${policy}` : policy
    statuses = statuses ? `${statuses}, ${status}` : status
  }
  response.setHeader('RateLimit-Policy', policies)
  response.setHeader('RateLimit', statuses)
}
