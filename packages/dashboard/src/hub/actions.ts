import type { Logger } from '@spillway/core'
import { digestOf, parseAddress, shortDigest } from '@spillway/core/internal'
import type { ActionView, ClientName } from '../api-types'
import type { Action } from '../protocol'
import type { App } from './app'
import { askAll, resolveClient } from './queries'
import type { Selection } from './selection'

const MAX_KEPT = 50
const MAX_FAILURES_NAMED = 5
const SETTINGS = { open: 'Hold open', closed: 'Hold closed', auto: 'Release' }

const quote = (text: string): string => JSON.stringify(text)

/** What was typed may be a credential, unless it is an address. What statistics show is masked already. */
function describeClient({ key, shownBy, parts, rule }: ClientName): string {
  const mask = (value: string): string => (parseAddress(value) ? value : shortDigest(digestOf(value)))
  const shown = shownBy === undefined ? key.filter((_, place) => parts?.includes(place) ?? true).map(mask) : key
  return `${shown.map(quote).join(', ')} in ${rule === undefined ? 'every rule' : quote(rule)}`
}

function describe(action: Action): string {
  switch (action.type) {
    case 'reset':
      return `Reset ${describeClient(action)}`
    case 'unban':
      return `Unban ${describeClient(action)}`
    case 'ban':
      return `Ban ${describeClient(action)} for ${quote(action.duration)}`
    case 'credit':
      return `Credit ${action.amount} to ${describeClient(action)}`
    case 'pause':
      return action.duration === '0s'
        ? `Resume ${quote(action.resource)}`
        : `Pause ${quote(action.resource)} for ${quote(action.duration)}`
    case 'breaker':
      return `${SETTINGS[action.setting]} the breaker ${quote(action.rule)}${action.resource ? ` on ${quote(action.resource)}` : ''}`
  }
}

/** Carries out what operators ask for, and keeps a record of it: on the page, and in the log. */
export class Actions {
  constructor(private readonly logger: Logger) {}

  /** A breaker is set on the instances that are selected. All else is for every instance, since they may share it. */
  async perform(selection: Selection, action: Action): Promise<ActionView> {
    const { app, instances, picked } = selection
    const resolved = 'key' in action ? await resolveClient(selection, action) : action
    const only = action.type === 'breaker' ? picked : undefined
    const targets = only ? instances : app.connected()
    const { answers, failures } = await askAll(targets, { topic: 'act', action: resolved })
    // An action that every instance rejected has changed nothing, and is not recorded.
    if (failures.length === targets.length && failures.every(({ status }) => status === 422)) throw failures[0]!
    const where =
      only && answers.length > 0 ? `${quote(only.name)} only` : `${answers.length} of ${targets.length} instances`
    const reasons = failures.slice(0, MAX_FAILURES_NAMED).map(({ message }) => message)
    const view = this.record(app, describe(action), where, reasons)
    if (answers.length === 0) throw failures[0]!
    return view
  }

  record(app: App, what: string, where: string, failures: readonly string[] = []): ActionView {
    const view = { at: Date.now(), what, where, failures }
    app.actions = [view, ...app.actions].slice(0, MAX_KEPT)
    const trouble = failures.map((failure) => `; ${quote(failure)}`).join('')
    this.logger.warn(`spillway: from the dashboard, for ${quote(app.name)}: ${what}, on ${where}${trouble}`)
    return view
  }
}
