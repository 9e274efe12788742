import type { Duration, Finding, Spillway } from '@spillway/core'
import { lookUpError, valuesOfShownKey } from '@spillway/core/internal'
import type { Action, Answer, Client } from '../protocol'

function keyOf(spillway: Spillway, { key, shownBy, part }: Client): readonly string[] {
  const values = shownBy === undefined ? key : valuesOfShownKey(spillway, shownBy, key[0]!)
  return part === undefined ? values : values.slice(part, part + 1)
}

/** What a client's next call would meet here. */
export async function explain(spillway: Spillway, client: Client): Promise<Answer<'explain'>> {
  const { rule: name, plan } = client
  const all = await spillway.explain(keyOf(spillway, client), { plan })
  const labels = new Set(
    name === undefined ? [] : spillway.rules().flatMap((it) => (it.rule.name === name ? it.label : [])),
  )
  const hasName = ({ rule, limiter }: Pick<Finding, 'rule' | 'limiter'>): boolean =>
    name === undefined || rule === name || limiter === name || labels.has(rule)
  const [findings, unchecked] = [all.findings.filter(hasName), all.unchecked.filter(hasName)]
  if (name !== undefined && labels.size + findings.length + unchecked.length === 0)
    throw lookUpError(`No rule is named ${JSON.stringify(name)}`)
  return {
    findings: findings.map((finding) => ({
      ...finding,
      retryAfterMs: Number.isFinite(finding.retryAfterMs) ? finding.retryAfterMs : null,
      resetsAt: finding.resetsAt?.getTime(),
    })),
    unchecked,
  }
}

/** Carries out what an operator has asked for. The engine checks the values. */
export async function act(spillway: Spillway, action: Action): Promise<unknown> {
  switch (action.type) {
    case 'reset':
      return spillway.reset(keyOf(spillway, action), action.rule)
    case 'ban':
      return spillway.ban(keyOf(spillway, action), action.duration as Duration, action.rule)
    case 'unban':
      return spillway.ban(keyOf(spillway, action), '0s', action.rule)
    case 'credit': {
      const { amount, rule, plan, id } = action
      return spillway.credit(keyOf(spillway, action), amount, { rule, plan, id })
    }
    case 'pause':
      return spillway.pause(action.resource, action.duration as Duration)
    case 'breaker': {
      const isForEach = spillway.rules().some(({ label, rule }) => label === action.rule && 'by' in rule)
      return spillway.setBreaker((isForEach && action.resource) || action.rule, action.setting)
    }
  }
}
