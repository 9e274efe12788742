import type { Entry } from '../engine/entry'
import type { RuleCharge } from '../slots/call'
import type { HeaderSink } from './framework'
import { writeQuotaHeaders } from './quota-headers'

/** The part of a `RateLimit` header that tells of some charges. */
function statusOf(charges: readonly RuleCharge[]): string {
  const written: Record<string, string> = {}
  const sink: HeaderSink = { getHeader: () => undefined, setHeader: (name, value) => (written[name] = value) }
  writeQuotaHeaders(sink, 'draft-10', charges, false)
  return written.RateLimit ?? ''
}

/** Cancels an admitted entry, and corrects what the `RateLimit` header has said is left of its limits. */
export function handBack(entry: Entry, headers: HeaderSink | undefined): void {
  const held = entry.charges.filter((charge) => charge.held)
  entry.cancel()
  const header = held.length > 0 && headers?.getHeader('RateLimit')
  if (typeof header !== 'string') return
  const stale = statusOf(entry.charges)
  for (const charge of held) {
    charge.remaining = Math.min(charge.remaining + Math.floor(charge.cost), Math.floor(charge.limit))
    if (charge.remaining >= charge.limit) charge.resetMs = 0
  }
  headers!.setHeader(
    'RateLimit',
    header.replace(stale, () => statusOf(entry.charges)),
  )
}
