import type { RuleInForce } from '@spillway/core'
import type { CallTreeView, ClientName, ClientView, FindingView } from '../api-types'
import { HttpError } from '../http-error'
import type { Answer, Question } from '../protocol'
import type { Instance } from './instance'
import { mergeBy } from './merge-by'
import type { Selection } from './selection'

type Finding = Answer<'explain'>['findings'][number]

function first(instances: readonly Instance[]): Instance {
  if (!instances[0]) throw new HttpError(503, 'No instance is connected.')
  return instances[0]
}

/** The answers of the instances that gave one, and the errors of the others. */
export async function askAll<Topic extends Question['topic']>(
  instances: readonly Instance[],
  question: Question & { readonly topic: Topic },
): Promise<{ answers: Answer<Topic>[]; failures: HttpError[] }> {
  first(instances)
  const outcomes = await Promise.allSettled(instances.map((instance) => instance.ask<Topic>(question)))
  return {
    answers: outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : [])),
    failures: outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? [outcome.reason as HttpError] : [])),
  }
}

/** From one instance only, because building it slows that instance. */
export async function callTreeOf({ instances }: Selection): Promise<CallTreeView> {
  const instance = first(instances)
  return { instance: instance.name, nodes: await instance.ask({ topic: 'call-tree' }) }
}

/** On one instance. */
export async function rulesInForce(instances: readonly Instance[]): Promise<RuleInForce[]> {
  return first(instances).ask({ topic: 'in-force' })
}

/** The rules whose resource covers one that has had calls. */
export async function rulesCovering({ instances, traffic }: Selection, resource: string): Promise<RuleInForce[]> {
  const inbound = traffic.resources.get(resource)?.inbound ?? false
  return first(instances).ask({ topic: 'covering', resource, inbound })
}

/** Only an instance that has seen a masked key knows its value. That goes to the others, and never to the page. */
export async function resolveClient<C extends ClientName>({ app }: Selection, client: C): Promise<C> {
  const { shownBy: rule, key } = client
  if (rule === undefined) return client
  const { answers, failures } = await askAll(app.connected(), { topic: 'values', rule, shown: key[0]! })
  if (!answers[0]) throw failures[0]!
  return { ...client, key: answers[0] }
}

/** An instance that has not seen a client answers for every plan. If any instance has, only the plan seen last is kept. */
function inLatestPlan(findings: readonly Finding[]): Finding[] {
  const latest = new Map<string | undefined, Finding['seen']>()
  for (const { limiter, seen } of findings) {
    if (seen && seen.msAgo < (latest.get(limiter)?.msAgo ?? Infinity)) latest.set(limiter, seen)
  }
  return findings.flatMap((finding) => {
    const seen = finding.plan === undefined ? undefined : latest.get(finding.limiter)
    return !seen ? finding : finding.seen?.plan === seen.plan ? { ...finding, seen } : []
  })
}

function worse(one: FindingView, other: FindingView): FindingView {
  const otherIsWorse = one.allowed === other.allowed ? other.remaining! < one.remaining! : one.allowed
  const approximate = one.approximate ?? other.approximate
  return { ...(otherIsWorse ? other : one), approximate, refusedOn: one.refusedOn + other.refusedOn }
}

/** What a client's next request would meet: for each rule, on the instance where it has least left. */
export async function lookUpClient(selection: Selection, name: ClientName): Promise<ClientView> {
  const client = await resolveClient(selection, name)
  const { answers, failures } = await askAll(selection.instances, { topic: 'explain', client })
  if (answers.length === 0) throw failures[0]!
  const findings = answers.flatMap((answer) => answer.findings)
  const standings = mergeBy(
    (client.plan === undefined ? inLatestPlan(findings) : findings).map((it) => ({
      ...it,
      refusedOn: Number(!it.allowed),
    })),
    ({ rule, limiter, plan, parts }) => [rule, limiter, plan, parts],
    worse,
  )
  const checked = new Set(findings.flatMap(({ rule, limiter }) => [rule, limiter]))
  const unchecked = answers.flatMap((answer) => answer.unchecked).filter(({ rule }) => !checked.has(rule))
  return {
    answered: answers.length,
    silent: failures.length,
    standings,
    unchecked: [...new Map(unchecked.map((it) => [it.rule, it])).values()],
  }
}
