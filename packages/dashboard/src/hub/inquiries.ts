import type { RuleInForce } from '@spillway/core'
import type { CallTreeView, ClientView } from '../api-types'
import { HttpError } from '../http-error'
import type { Instance } from './instance'
import type { Selection } from './selection'
import { mergeBy } from './tables'

interface Client {
  readonly key: readonly string[]
  readonly rule?: string
}

function first({ instances }: Selection): Instance {
  if (!instances[0]) throw new HttpError(503, 'No instance is connected.')
  return instances[0]
}

/** The answers of those that gave one. It fails only if none did. */
async function askAll<T>(selection: Selection, ask: (instance: Instance) => Promise<T>): Promise<T[]> {
  first(selection)
  const outcomes = await Promise.allSettled(selection.instances.map(ask))
  const answers = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : []))
  if (answers.length === 0) throw (outcomes[0] as PromiseRejectedResult).reason
  return answers
}

/** From one instance only, because building it slows that instance. */
export async function callTreeOf(selection: Selection): Promise<CallTreeView> {
  const instance = first(selection)
  return { instance: instance.name, nodes: await instance.ask({ topic: 'call-tree' }) }
}

/** Empty if no instance answers: rules can be edited all the same, and may be what it needs. */
export async function rulesInForce(instance: Instance | undefined): Promise<RuleInForce[]> {
  const answer = await instance?.ask({ topic: 'in-force' }).catch(() => undefined)
  return (answer ?? []) as unknown as RuleInForce[]
}

export async function lookUpClient(selection: Selection, client: Client): Promise<ClientView> {
  const answers = await askAll(selection, (instance) => instance.ask({ topic: 'peek', ...client }))
  const standings = mergeBy(
    answers.flat().map((standing) => ({ ...standing, refusedOn: Number(!standing.allowed) })),
    ({ rule }) => rule,
    (one, other) => {
      const otherIsWorse = one.allowed === other.allowed ? other.remaining < one.remaining : one.allowed
      return { ...(otherIsWorse ? other : one), refusedOn: one.refusedOn + other.refusedOn }
    },
  )
  return { answered: answers.length, silent: selection.instances.length - answers.length, standings }
}

export async function resetClient(selection: Selection, client: Client): Promise<ClientView> {
  await askAll(selection, (instance) => instance.ask({ topic: 'reset', ...client }))
  return lookUpClient(selection, { key: client.key })
}
