import { isTighter } from '../algorithms/charge'
import type { RuleCharge } from '../slots/call'
import { type HeaderStyle, writeStyle } from './header-styles'
import type { HeaderSink } from './request-adapter'

/** How a handler tells clients of their quotas. */
export interface HeaderOptions {
  readonly styles: readonly HeaderStyle[]
  /** Whether the user has asked for headers, and so gets them for a key from the body too. */
  readonly headersAsked: boolean
}

/** What a client has been told in one style of headers, and in any others. */
export interface Told {
  readonly style: HeaderStyle
  charges: readonly RuleCharge[]
  readonly next: Told | undefined
}

/** What is left of a key from the body would tell a stranger how often others have tried that account. */
function isShown({ rule }: RuleCharge, asked: boolean): boolean {
  return rule.policy !== undefined && (asked || !rule.selector?.usesBody)
}

/** A rule has several charges for a list of values, and for the fields of one GraphQL request. */
function tightestOfEachRule(charges: readonly RuleCharge[]): RuleCharge[] {
  const tightest: RuleCharge[] = []
  for (const charge of charges) {
    const index = tightest.findIndex(({ rule }) => rule === charge.rule)
    if (index < 0) tightest.push(charge)
    else if (isTighter(charge, tightest[index]!)) tightest[index] = charge
  }
  return tightest
}

/** Tells a client what it has left after a decision. Returns all that it has been told. */
export function writeQuotaHeaders(
  response: HeaderSink,
  { styles, headersAsked }: HeaderOptions,
  all: readonly RuleCharge[],
  told: Told | undefined,
): Told | undefined {
  const isLone = all.length === 1 && isShown(all[0]!, headersAsked)
  const charges = isLone ? all : tightestOfEachRule(all.filter((charge) => isShown(charge, headersAsked)))
  if (charges.length === 0) return told
  for (const style of styles) {
    let own = told
    while (own && own.style !== style) own = own.next
    if (own) own.charges = tightestOfEachRule(own.charges.concat(charges))
    else told = own = { style, charges, next: told }
    writeStyle(response, style, own.charges)
  }
  return told
}

/** Corrects what the headers have said of some charges, which have since been handed back. */
export function correctQuotaHeaders(
  response: HeaderSink,
  told: Told | undefined,
  charges: readonly RuleCharge[],
): void {
  for (const charge of charges) {
    charge.remaining = Math.min(charge.remaining + Math.floor(charge.cost), Math.floor(charge.limit))
    if (charge.remaining >= charge.limit) charge.resetMs = 0
  }
  for (; told; told = told.next) writeStyle(response, told.style, told.charges)
}
