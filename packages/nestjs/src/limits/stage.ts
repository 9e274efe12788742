import type { ActiveRule, By } from '@spillway/core'
import type { ProtectOptions, Stage } from '@spillway/core/adapter'

/** How far a request has come: it has arrived, its body is parsed, or its user is known. */
export type StageName = 'arrived' | 'parsed' | 'authenticated'

/** The first stage at which a `by`, or a list of what else is read, can be read. A function may read anything. */
export function stageOf(by: By<never> | readonly unknown[] | undefined): StageName {
  const selectors = [by ?? []].flat(2)
  const reads = (part: RegExp): boolean => selectors.some((it) => typeof it === 'string' && part.test(it))
  if (reads(/^\s*user\./i) || selectors.some((it) => typeof it === 'function')) return 'authenticated'
  return reads(/^\s*body\./i) ? 'parsed' : 'arrived'
}

/** All that a rule reads of a request. */
function readBy({ definition: rule }: ActiveRule, { plan, calendar, cost }: ProtectOptions): unknown[] {
  const fairBy = 'fairBy' in rule && rule.fairBy
  if (rule.kind === 'system') return [fairBy]
  const isPlanned = 'plan' in rule && rule.plan !== undefined
  return [rule.by, fairBy, isPlanned && plan, rule.kind === 'rate' && [rule.period && calendar, rule.unit && cost]]
}

/** The engine's rules that belong to one stage, and the options that can be read by then. */
export function rulesAt(name: StageName, options: ProtectOptions): [ProtectOptions, Stage] {
  const stage = { first: name === 'arrived', applies: (rule: ActiveRule) => stageOf(readBy(rule, options)) === name }
  if (name === 'authenticated') return [options, stage]
  const plan = [name, 'arrived'].includes(stageOf([options.plan])) ? options.plan : undefined
  return [{ ...options, plan, calendar: undefined }, stage]
}
