import * as v from 'valibot'
import { HttpError } from '../http-error'
import { chartsOf } from '../hub/charts'
import type { Hub } from '../hub/hub'
import { callTreeOf, lookUpClient, resetClient, rulesInForce } from '../hub/inquiries'
import { select, type Selection } from '../hub/selection'
import { activityOf, appsOf, callersOf, instancesOf, resourcesOf } from '../hub/tables'
import { forms } from '../rules/forms'
import { MAX_RULES_BYTES, RuleDesk } from '../rules/rule-desk'
import type { RuleHome } from '../rules/rule-home'
import { readBody, type Visit } from './exchange'

const MAX_CLIENT_BYTES = 64 * 1_024

const DRAFT_FIELDS = { rules: v.optional(v.array(v.unknown())), text: v.optional(v.string()) }
/** A body that forgot its rules must not be taken for one that removes them all. */
const hasRules = ({ rules, text }: { rules?: unknown; text?: unknown }): boolean => (rules ?? text) !== undefined
const Draft = v.pipe(
  v.strictObject(DRAFT_FIELDS),
  v.check((draft) => hasRules(draft)),
)
const Edit = v.pipe(
  v.strictObject({
    ...DRAFT_FIELDS,
    replaces: v.pipe(v.string(), v.nonEmpty(), v.maxLength(1_000)),
    note: v.optional(v.pipe(v.string(), v.maxLength(200))),
  }),
  v.check((edit) => hasRules(edit)),
)
const Client = v.strictObject({
  key: v.pipe(
    v.union([v.array(v.string()), v.string()]),
    v.transform((key) => [key].flat()),
    v.array(v.pipe(v.string(), v.nonEmpty())),
    v.minLength(1),
    v.maxLength(9),
  ),
  rule: v.optional(v.string()),
})

/** What answers each method and path under `api/`, for those who have been admitted. */
export type Endpoints = ReadonlyMap<string, (visit: Visit) => unknown>

export function endpoints(hub: Hub, homeOf: (app: string) => RuleHome): Endpoints {
  const selection = ({ query }: Visit): Selection => {
    const app = query.get('app')
    if (app === null) throw new HttpError(400, 'Say which app, as in ?app=shop.')
    return select(hub, app, query.get('instance') ?? undefined)
  }
  const desk = async (visit: Visit): Promise<RuleDesk> => {
    const selected = selection(visit)
    const home = homeOf(selected.app.name)
    const { destination } = home
    const stranded = selected.instances.filter(
      ({ status }) => destination.mode === 'source' && status?.rejectedSource === destination.name,
    )
    return new RuleDesk(
      home,
      selected.app.showcase,
      await rulesInForce(stranded[0] ?? selected.instances[0]),
      stranded.length > 0,
    )
  }

  return new Map(
    Object.entries<(visit: Visit) => unknown>({
      'GET apps': () => appsOf(hub),
      'GET forms': forms,
      'GET instances': (visit) => instancesOf(hub, selection(visit)),
      'GET charts': (visit) => chartsOf(hub, selection(visit), visit.query.get('resource') ?? undefined),
      'GET resources': (visit) => resourcesOf(selection(visit)),
      'GET callers': (visit) => callersOf(selection(visit)),
      'GET activity': (visit) => activityOf(selection(visit)),
      'GET call-tree': (visit) => callTreeOf(selection(visit)),
      'GET rules': async (visit) => (await desk(visit)).present(),
      'GET history': async (visit) => (await desk(visit)).history(),
      'POST check': async (visit) => {
        const draft = await readBody(visit, Draft, MAX_RULES_BYTES)
        return (await desk(visit)).check(draft)
      },
      'PUT rules': async (visit) => {
        const { replaces, note, ...draft } = await readBody(visit, Edit, MAX_RULES_BYTES)
        return (await desk(visit)).save(draft, replaces, note)
      },
      'POST peek': async (visit) => lookUpClient(selection(visit), await readBody(visit, Client, MAX_CLIENT_BYTES)),
      'POST reset': async (visit) => resetClient(selection(visit), await readBody(visit, Client, MAX_CLIENT_BYTES)),
    }),
  )
}
