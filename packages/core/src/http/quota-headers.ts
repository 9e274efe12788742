import { isTighter } from '../algorithms/charge'
import type { Quota } from '../algorithms/quota'
import { EPSILON } from '../algorithms/rounding'
import type { RuleCharge } from '../slots/call'
import type { HttpAdapter } from './request-adapter'

/** `draft-10` sends `RateLimit` and `RateLimit-Policy`; `legacy` sends `X-RateLimit-*`. */
export type HeaderStyle = 'draft-10' | 'legacy' | false

/** The text that is the same for every response, and that of the last one, which refusals repeat. */
interface Prepared {
  /** Its quoted name, and the semicolon after it. */
  readonly head: string
  readonly policy: string
  /** What follows its limit. */
  readonly policySuffix: string
  readonly statusPrefix: string
  remaining: number
  seconds: number
  statusSuffix: string
  status: string
}

/** How a handler tells clients of their quotas. */
interface HeaderOptions {
  readonly headers: HeaderStyle
  readonly headersAsked: boolean
}

/** The most windows over which a fractional limit is looked at to make it whole. */
const MAX_WINDOWS = 1_000
/** The largest that a structured field can carry. */
const MAX_INTEGER = 999_999_999_999_999

/** For each quota: under its own name, and then under those that it gets when others in a response have taken that. */
const prepared = new WeakMap<Quota, Prepared[]>()
/** The charges that did not go under their own name. */
const renamed = new WeakMap<RuleCharge, Prepared>()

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
  const blank = { remaining: -1, seconds: -1, statusSuffix: '', status: '' }
  return (variants[variant] = { head, policy, policySuffix, statusPrefix: `${head}r=`, ...blank })
}

function statusOf(texts: Prepared, { remaining, resetMs }: RuleCharge): string {
  const seconds = Math.ceil(resetMs / 1_000)
  if (seconds !== texts.seconds) texts.statusSuffix = `;t=${seconds}`
  else if (remaining === texts.remaining) return texts.status
  texts.remaining = remaining
  texts.seconds = seconds
  return (texts.status = texts.statusPrefix + remaining + texts.statusSuffix)
}

/** What is left of a key from the body would tell a stranger how often others have tried that account. */
function isShown({ rule }: RuleCharge, asked: boolean): boolean {
  return rule.policy !== undefined && (asked || !rule.selector?.usesBody)
}

/** The charges to tell a client of: for each per-client rule, its tightest. A rule's charges stand together. */
function visible(charges: readonly RuleCharge[], asked: boolean): readonly RuleCharge[] {
  if (charges.length === 1 && isShown(charges[0]!, asked)) return charges
  const shown: RuleCharge[] = []
  for (const charge of charges) {
    if (!isShown(charge, asked)) continue
    const last = shown.at(-1)
    if (last?.rule !== charge.rule) shown.push(charge)
    else if (isTighter(charge, last)) shown[shown.length - 1] = charge
  }
  return shown
}

function writeDraft(response: HttpAdapter, charges: readonly RuleCharge[], stacked: boolean): void {
  let policies = stacked ? (response.getHeader('RateLimit-Policy') as string | undefined) : undefined
  let statuses = stacked ? (response.getHeader('RateLimit') as string | undefined) : undefined
  for (const charge of charges) {
    let texts = prepare(charge)
    for (let variant = 1; policies?.includes(texts.head); variant++)
      renamed.set(charge, (texts = prepare(charge, variant)))
    const status = statusOf(texts, charge)
    const hasCredit = charge.period !== undefined && charge.limit !== charge.quota.limit
    const policy = hasCredit
      ? `${texts.head}q=${Math.min(Math.floor(charge.limit), MAX_INTEGER)}${texts.policySuffix}`
      : texts.policy
    policies = policies ? `${policies}, ${policy}` : policy
    statuses = statuses ? `${statuses}, ${status}` : status
  }
  response.setHeader('RateLimit-Policy', policies!)
  response.setHeader('RateLimit', statuses!)
}

/** These have room for one limit, so the tightest wins. */
function writeLegacy(response: HttpAdapter, charges: readonly RuleCharge[], stacked: boolean): void {
  const { quota, remaining, resetMs, allowed, period, limit } = charges.reduce((one, other) =>
    isTighter(other, one) ? other : one,
  )
  if (stacked && allowed && Number(response.getHeader('X-RateLimit-Remaining')) <= remaining) return
  response.setHeader(
    'X-RateLimit-Limit',
    `${Math.floor(period ? limit : quota.limit) || Math.floor(Math.min(1, quota.limit && quota.burst))}`,
  )
  response.setHeader('X-RateLimit-Remaining', `${remaining}`)
  response.setHeader('X-RateLimit-Reset', `${Math.ceil(((period?.date ?? Date.now()) + resetMs) / 1_000)}`)
}

/** Tells a client what it has left. `stacked` says that an earlier limiter may have done so too. */
export function writeQuotaHeaders(
  response: HttpAdapter,
  { headers: style, headersAsked }: HeaderOptions,
  charges: readonly RuleCharge[],
  stacked: boolean,
): void {
  const shown = style && visible(charges, headersAsked)
  if (!shown || shown.length === 0) return
  if (style === 'draft-10') writeDraft(response, shown, stacked)
  else writeLegacy(response, shown, stacked)
}

/** Corrects what the `RateLimit` header has said of some charges, which have since been handed back. */
export function correctQuotaHeader(response: HttpAdapter, charges: readonly RuleCharge[]): void {
  const header = response.getHeader('RateLimit')
  if (typeof header !== 'string') return
  let items = `${header}, `
  for (const charge of visible(charges, true)) {
    const texts = renamed.get(charge) ?? prepare(charge)
    const stale = `${statusOf(texts, charge)}, `
    charge.remaining = Math.min(charge.remaining + Math.floor(charge.cost), Math.floor(charge.limit))
    if (charge.remaining >= charge.limit) charge.resetMs = 0
    items = items.replace(stale, () => `${statusOf(texts, charge)}, `)
  }
  response.setHeader('RateLimit', items.slice(0, -2))
}
