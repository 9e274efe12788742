import type { Duration, Finding, Spillway } from '@spillway/core'
import { lookUpError } from '@spillway/core/internal'
import type { Action, Answer, Client } from '../protocol'

function keyOf({ key, parts }: Client): readonly string[] {
  return parts ? key.filter((_, place) => parts.includes(place)) : key
}

/** What a client's next call would meet here. */
export async function explain(spillway: Spillway, client: Client): Promise<Answer<'explain'>> {
  const { rule: name, plan } = client
  const all = await spillway.explain(keyOf(client), { plan })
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

/** Does something to each choice of a key's values that a rate rule reads, as a look-up lists them. */
async function forEachKey(
  spillway: Spillway,
  client: Client,
  change: (key: readonly string[]) => Promise<unknown>,
): Promise<void> {
  const key = keyOf(client)
  const { findings } = key.length > 1 && !client.parts ? await explain(spillway, client) : { findings: [] }
  const choices = findings.flatMap(({ kind, by, parts }) => (kind === 'rate' && by ? [keyOf({ key, parts })] : []))
  const keys = new Map(choices.map((values) => [JSON.stringify(values), values]))
  await Promise.all(keys.size > 0 ? keys.values().map(change) : [change(key)])
}

/** Carries out what an operator has asked for. The engine checks the values. */
export async function act(spillway: Spillway, action: Action): Promise<unknown> {
  switch (action.type) {
    case 'reset':
      return forEachKey(spillway, action, (key) => spillway.reset(key, action.rule))
    case 'ban':
      return forEachKey(spillway, action, (key) => spillway.ban(key, action.duration as Duration, action.rule))
    case 'unban':
      return forEachKey(spillway, action, (key) => spillway.ban(key, '0s', action.rule))
    case 'credit': {
      const { amount, rule, plan, id } = action
      return spillway.credit(keyOf(action), amount, { rule, plan, id })
    }
    case 'pause':
      return spillway.pause(action.resource, action.duration as Duration)
    case 'breaker': {
      const isForEach = spillway.rules().some(({ label, rule }) => label === action.rule && 'by' in rule)
      return spillway.setBreaker((isForEach && action.resource) || action.rule, action.setting)
    }
  }
}
