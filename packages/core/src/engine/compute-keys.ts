import type { KeySource } from '../keys/selector'
import { isThenable } from '../time/thenable'

/** What each `by` function gives for a call. It is a promise only if one of them makes one. */
export function computeKeys(
  functions: readonly ((subject: unknown) => unknown)[],
  call: KeySource,
): Map<unknown, unknown> | Promise<Map<unknown, unknown>> {
  const { request } = call
  const values: unknown[] = []
  try {
    for (const compute of functions)
      values.push(request?.invoke ? request.invoke(compute) : compute(request ? request.subject : call))
  } catch (error) {
    // An earlier one may yet reject, with nobody left to await it.
    void Promise.allSettled(values)
    throw error
  }
  const pair = (settled: unknown[]): Map<unknown, unknown> => {
    const computed = new Map<unknown, unknown>()
    for (let i = 0; i < settled.length; i++) computed.set(functions[i], settled[i])
    return computed
  }
  return values.some(isThenable) ? Promise.all(values).then(pair) : pair(values)
}
