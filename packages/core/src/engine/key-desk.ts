import { Charge, type Decision, decisionOf } from '../algorithms/charge'
import { type ActiveFlowRule, type ActiveRule, isFlowRule } from '../rules/active-rule'
import { parseAddress } from '../rules/address'
import { addressKey, joinValues, keyOf } from '../rules/keys'
import type { Store } from '../stores/store'

/** A client as a rule's `by` sees it: an address, a header's value, a user's id. A list for a `by` that is a list. */
export type KeyValue = string | number | readonly (string | number)[]

/** Where a key stands with one rule. */
export interface Standing extends Decision {
  readonly rule: string
}

/** Looks up and resets single keys, for whoever must answer "why is this client refused?". */
export class KeyDesk {
  constructor(
    private readonly memory: Store,
    private readonly shared: Store | undefined,
  ) {}

  async peek(rules: readonly ActiveRule[], value: KeyValue, ipv6Prefix?: number): Promise<Standing[]> {
    const standings = this.keyed(rules).map(async (rule) => {
      const charges = this.chargesFor(rule, value, ipv6Prefix)
      await this.storeOf(rule).take(charges)
      return {
        rule: rule.label,
        ...decisionOf(charges.reduce((one, other) => (other.remaining < one.remaining ? other : one))),
      }
    })
    return Promise.all(standings)
  }

  async reset(rules: readonly ActiveRule[], value: KeyValue, ipv6Prefix?: number): Promise<void> {
    const resets = this.keyed(rules).flatMap((rule) =>
      this.chargesFor(rule, value, ipv6Prefix).map(async ({ quota, key }) => this.storeOf(rule).reset(quota, key)),
    )
    await Promise.all(resets)
  }

  private keyed(rules: readonly ActiveRule[]): ActiveFlowRule[] {
    return rules.filter(isFlowRule).filter(({ kind, quotas }) => kind === 'rate' && quotas.base.keyed)
  }

  /** An address is also looked for where calls that lacked the rule's value are counted. */
  private chargesFor({ selector, quotas, definition }: ActiveFlowRule, value: KeyValue, ipv6Prefix?: number): Charge[] {
    const texts = [value].flat().map(String)
    const caller = definition.caller === 'other' && selector ? texts.splice(0, 1) : []
    const withCaller = (text: string): string => (caller.length > 0 ? joinValues([...caller, text]) : text)
    const check = (listedAs: string, key: string): Charge =>
      new Charge(quotas.of(listedAs), key, 1, 'check', quotas.maxWaitMs)

    const text = selector?.combine(texts, (it) => parseAddress(it, ipv6Prefix)?.key ?? it) ?? texts.join()
    const address = texts.length === 1 ? parseAddress(texts[0]!, ipv6Prefix) : undefined
    const charges = [check(address?.full ?? text, keyOf(withCaller(text)))]
    if (address && selector && selector.text !== 'ip')
      charges.push(check('', addressKey(keyOf(withCaller(address.key)))))
    return charges
  }

  private storeOf({ definition }: ActiveFlowRule): Store {
    return this.shared && !definition.local ? this.shared : this.memory
  }
}
