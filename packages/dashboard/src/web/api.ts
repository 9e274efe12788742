import type { Logger } from '@spillway/core'
import type { GenericSchema } from 'valibot'
import { HttpError } from '../http-error'
import { Actions } from '../hub/actions'
import { activityOf } from '../hub/activity'
import type { App } from '../hub/app'
import { chartsOf } from '../hub/charts'
import type { Hub } from '../hub/hub'
import { callTreeOf, lookUpClient, rulesCovering, rulesInForce } from '../hub/queries'
import { select, type Selection } from '../hub/selection'
import { appsOf, callersOf, instancesOf, resourcesOf } from '../hub/tables'
import { type Action, MAX_RULES_BYTES } from '../protocol'
import { forms } from '../rules/forms'
import { RuleEditor } from '../rules/rule-editor'
import type { RuleStorage } from '../rules/rule-storage'
import { ACTION_BODIES, ClientBody, DraftBody, SaveBody } from './bodies'
import { type PageRequest, readBody } from './exchange'

const MAX_ACTION_BYTES = 64 * 1_024
/** A draft may come with the text that it was made from. */
const MAX_DRAFT_BYTES = 2 * MAX_RULES_BYTES

type Endpoint = (incoming: PageRequest) => unknown

/** What answers each method and path under `api/`, for authenticated requests. */
export type Endpoints = ReadonlyMap<string, Endpoint>

export function endpoints(hub: Hub, storageOf: (app: string) => RuleStorage, logger: Logger): Endpoints {
  const actions = new Actions(logger)
  const editors = new WeakMap<App, RuleEditor>()
  const editorOf = (app: App): RuleEditor => {
    const storage = storageOf(app.name)
    // A mounted engine may begin to follow a source later.
    if (editors.get(app)?.storage.source.name !== storage.source.name) editors.set(app, new RuleEditor(app, storage))
    return editors.get(app)!
  }
  hub.onNewRules((app) => editorOf(app).rememberHistory())

  const optional = ({ query }: PageRequest, name: string): string | undefined => query.get(name) ?? undefined
  const required = (incoming: PageRequest, name: string): string => {
    const value = optional(incoming, name)
    if (value === undefined) throw new HttpError(400, `Say which ${name}, with ?${name}=NAME.`)
    return value
  }
  const selection = (incoming: PageRequest): Selection =>
    select(hub, required(incoming, 'app'), optional(incoming, 'instance'))
  const appOf = (incoming: PageRequest): App => hub.app(required(incoming, 'app'))
  const actionEndpoints = Object.entries<GenericSchema<unknown, object>>(ACTION_BODIES).map(
    ([type, schema]): [string, Endpoint] => [
      `POST ${type}`,
      async (incoming) =>
        actions.perform(selection(incoming), {
          ...(await readBody(incoming, schema, MAX_ACTION_BYTES)),
          type,
        } as Action),
    ],
  )

  return new Map([
    ...actionEndpoints,
    ...Object.entries<Endpoint>({
      'GET apps': () => appsOf(hub),
      'GET forms': forms,
      'GET instances': (incoming) => instancesOf(hub, selection(incoming)),
      'GET charts': (incoming) =>
        chartsOf(hub, selection(incoming), optional(incoming, 'resource'), optional(incoming, 'of')),
      'GET resources': (incoming) => resourcesOf(selection(incoming)),
      'GET callers': (incoming) => callersOf(selection(incoming)),
      'GET activity': (incoming) => activityOf(selection(incoming), optional(incoming, 'resource')),
      'GET call-tree': (incoming) => callTreeOf(selection(incoming)),
      'GET covering': (incoming) => rulesCovering(selection(incoming), required(incoming, 'resource')),
      'GET in-force': (incoming) => rulesInForce(selection(incoming).instances),
      'GET rules': (incoming) => editorOf(appOf(incoming)).view(),
      'GET history': (incoming) => editorOf(appOf(incoming)).history(),
      'POST check': async (incoming) =>
        editorOf(appOf(incoming)).review(await readBody(incoming, DraftBody, MAX_DRAFT_BYTES)),
      'PUT rules': async (incoming) => {
        const { replaces, note, ...draft } = await readBody(incoming, SaveBody, MAX_DRAFT_BYTES)
        const app = appOf(incoming)
        const editor = editorOf(app)
        const version = await editor.save(draft, replaces, note)
        const { destination } = editor.storage
        const where =
          destination.mode === 'source' ? `all that follow ${JSON.stringify(destination.name)}` : 'all instances'
        const what = `Save rules ${version}${note ? ` ${JSON.stringify(note)}` : ''}`
        // A save that is sent again is one action.
        if (app.actions[0]?.what !== what) actions.record(app, what, where)
        return { version }
      },
      'POST peek': async (incoming) =>
        lookUpClient(selection(incoming), await readBody(incoming, ClientBody, MAX_ACTION_BYTES)),
      'POST reset': async (incoming) => {
        const client = await readBody(incoming, ClientBody, MAX_ACTION_BYTES)
        const done = await actions.perform(selection(incoming), { ...client, type: 'reset' })
        const inEveryRule = { ...client, rule: undefined, parts: undefined }
        return { ...done, ...(await lookUpClient(selection(incoming), inEveryRule)) }
      },
    }),
  ])
}
