import type { By } from '../rules/rule'

/** How far a request has come: it has arrived, its body is parsed, or its user is known. */
export type Stage = 'arrived' | 'parsed' | 'authenticated'

/** The first stage at which a `by` can be read. A function may read anything. */
export function stageOf(by: By<never> | undefined): Stage {
  const selectors = [by ?? []].flat()
  const reads = (part: RegExp): boolean => selectors.some((it) => typeof it === 'string' && part.test(it))
  if (reads(/^\s*user\./i) || selectors.some((it) => typeof it === 'function')) return 'authenticated'
  return reads(/^\s*body\./i) ? 'parsed' : 'arrived'
}
