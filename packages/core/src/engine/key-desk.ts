import { Charge, type Decision, decisionOf } from '../algorithms/charge'
import { type ActiveFlowRule, type ActiveRule, isFlowRule } from '../rules/active-rule'
import { parseAddress } from '../rules/address'
import { addressKey, isMasked, joinValues, keyOf } from '../rules/keys'
import { show } from '../rules/options'
import type { Store } from '../stores/store'

/** A client as a rule's `by` sees it: an address, a header's value, a user's id. A list for a `by` that is a list. */
export type KeyValue = string | number | readonly (string | number)[]

/** Where a key stands with one rule. */
export interface Standing extends Decision {
  readonly rule: string
}

/** For a look-up that could only give a misleading answer. */
export function lookUpError(message: string): RangeError {
  return Object.assign(new RangeError(message), { code: 'ERR_SPILLWAY_INVALID_LOOKUP' })
}

function partsOf({ selector, definition }: ActiveFlowRule): number {
  return (selector?.size ?? 0) + (definition.caller === 'other' ? 1 : 0)
}

/** Looks up and resets single keys, for whoever must answer "why is this client refused?". */
export class KeyDesk {
  constructor(
    private readonly memory: Store,
    private readonly shared: Store | undefined,
  ) {}

  async peek(rules: readonly ActiveRule[], value: KeyValue, ipv6Prefix?: number): Promise<Standing[]> {
    const standings = this.keyed(rules, value).map(async (rule) => {
      const charges = this.chargesFor(rule, value, ipv6Prefix)
      await this.storeOf(rule).take(charges)
      const [tightest] = charges.toSorted((one, other) => one.remaining - other.remaining)
      // A part of a key tells nothing, unless it is an address that calls without the other parts were counted by.
      const telling = tightest && ([value].flat().length === partsOf(rule) || tightest.resetMs > 0)
      return telling ? [{ rule: rule.label, ...decisionOf(tightest) }] : []
    })
    return (await Promise.all(standings)).flat()
  }

  async reset(rules: readonly ActiveRule[], value: KeyValue, ipv6Prefix?: number): Promise<void> {
    const resets = this.keyed(rules, value).flatMap((rule) =>
      this.chargesFor(rule, value, ipv6Prefix).map(async ({ quota, key }) => this.storeOf(rule).reset(quota, key)),
    )
    await Promise.all(resets)
  }

  private keyed(rules: readonly ActiveRule[], value: KeyValue): ActiveFlowRule[] {
    const parts = [value].flat()
    if (parts.some((part) => isMasked(String(part))))
      throw lookUpError('A masked key cannot be looked up. Give the value itself')
    const keyed = rules.filter(isFlowRule).filter(({ kind, quotas }) => kind === 'rate' && quotas.base.keyed)
    const [first] = keyed
    if (first && keyed.every((rule) => partsOf(rule) !== parts.length)) {
      const by = [first.definition.caller === 'other' && 'caller', first.selector?.text.replaceAll('+', ', ')]
      throw lookUpError(
        `The rule ${show(first.label)} counts by ${by.filter(Boolean).join(', ')}. Give a key of ${partsOf(first)} parts, not ${parts.length}`,
      )
    }
    return keyed
  }

  /** An address is also looked for where calls that lacked the rule's value are counted. */
  private chargesFor(rule: ActiveFlowRule, value: KeyValue, ipv6Prefix?: number): Charge[] {
    const { selector, quotas, definition } = rule
    const texts = [value].flat().map(String)
    const whole = texts.length === partsOf(rule)
    const caller = definition.caller === 'other' && selector ? texts.splice(0, 1) : []
    const withCaller = (text: string): string => (caller.length > 0 ? joinValues([...caller, text]) : text)
    const check = (listedAs: string, key: string): Charge =>
      new Charge(quotas.of(listedAs), key, 1, 'check', quotas.maxWaitMs)

    const text = selector?.combine(texts, (it) => parseAddress(it, ipv6Prefix)?.key ?? it) ?? texts.join()
    const address = texts.length === 1 ? parseAddress(texts[0]!, ipv6Prefix) : undefined
    const charges = whole ? [check(address?.full ?? text, keyOf(withCaller(text)))] : []
    if (address && selector && selector.text !== 'ip')
      charges.push(check('', addressKey(keyOf(withCaller(address.key)))))
    return charges
  }

  private storeOf({ definition }: ActiveFlowRule): Store {
    return this.shared && !definition.local ? this.shared : this.memory
  }
}
