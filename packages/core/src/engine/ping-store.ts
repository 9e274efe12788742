import { Charge } from '../algorithms/charge'
import { type ActiveFlowRule, compileRule, Namespace } from '../rules/compile'
import { validateRules } from '../rules/validate'
import { wasDecidedLocally } from '../stores/shared/shared-charge'
import type { Store } from '../stores/store'

const PING = { kind: 'rate', name: 'spillway-ping', resource: 'spillway-ping', limit: 1, window: '1s' } as const

/** Whether a store answers a look-up, which writes no count. */
export async function answersPing(store: Store): Promise<boolean> {
  const { quotas } = compileRule(validateRules([PING])[0]!, new Namespace()) as ActiveFlowRule
  const charge = new Charge(quotas.base, '', 1, 'check')
  try {
    await store.take([charge])
    return !charge.unavailable && !wasDecidedLocally(charge)
  } catch {
    return false
  }
}
