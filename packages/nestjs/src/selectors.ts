import type { By } from '@spillway/core'

/** Those of a part of a request, which a method's call does not have. */
export const OF_A_REQUEST = /^\s*(ip\s*$|(header|query|param|cookie|body|user)\.)/i

/** Those of a method's arguments, which a request does not have until its limits have let it through. */
export const OF_A_METHOD = /^\s*arg\./i

/** The first selector of some kind that rules or limits count by. They need not have been checked. */
export function findSelector(
  kind: RegExp,
  rules: readonly ({ readonly by?: By<never> } | undefined)[],
): string | undefined {
  const selectors = rules.flatMap((rule) => rule?.by ?? []).filter((by) => typeof by === 'string')
  return selectors.find((selector) => kind.test(selector))
}
