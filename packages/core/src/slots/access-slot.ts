import type { ActiveAccessRule } from '../rules/compile'
import { keyOf } from '../keys/key'
import { type KeySource, MAX_VALUES } from '../keys/selector'
import type { Call } from './call'
import type { Scope, Slot, Step, Verdict } from './slot'

/** The value for which a rule refuses a call, or undefined if it admits it. */
export function offendingValue(
  { definition, selector, pattern, listed }: ActiveAccessRule,
  call: KeySource,
): string | undefined {
  const allows = definition.allow !== undefined
  if (selector.addressIndex >= 0) {
    const address = call.address()
    if (address?.standing === 'lost' || (allows && address?.standing === 'doubtful')) return address.full
  }
  const offends = (value: string): boolean => (value !== '' && listed.get(value) === true) !== allows
  const values = selector.values(call, pattern.route)
  if (typeof values === 'string') return offends(values) ? values : undefined
  return values.length > MAX_VALUES ? '' : values.find(offends)
}

/** Applies allow and deny lists. */
export class AccessSlot implements Slot {
  readonly name = 'access'

  attach(scope: Scope): Step | undefined {
    const rules = scope.rules.filter((rule) => rule.kind === 'access')
    if (rules.length === 0) return undefined
    return {
      check(call: Call): Verdict {
        for (const rule of rules) {
          const value = offendingValue(rule, call)
          const block = value === undefined ? undefined : call.object(rule, Infinity, keyOf(value))
          if (block) return block
        }
        return undefined
      },
    }
  }
}
