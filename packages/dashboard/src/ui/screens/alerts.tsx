import type { VNode } from 'preact'
import type { ActivityView, ChartsView } from '../../api-types'
import { count, duration, plural, timeOfDay } from '../format'
import type { Confirmation } from '../parts/actions'
import { Notice } from '../parts/notice'
import { link, type Scope } from '../route'
import { isOpen } from './breakers'

const MAX_NAMED = 3
const PAUSE_REACH = 'This applies on every connected instance, and on any other that shares their store.'

function named(names: readonly string[]): string {
  return (
    names.slice(0, MAX_NAMED).join(', ') + (names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : '')
  )
}

export function confirmPause(resource: string): Confirmation {
  return {
    title: `Pause ${resource}`,
    effect: `The app makes no calls of this resource for that long. ${PAUSE_REACH}`,
    verb: 'Pause',
    path: 'pause',
    body: { resource },
    field: { name: 'duration', label: 'For how long', initial: '5m' },
  }
}

function confirmResume(resource: string): Confirmation {
  const effect = `Its calls go out again, even if its provider has asked for the pause. ${PAUSE_REACH}`
  return { title: `Resume ${resource}`, effect, verb: 'Resume', path: 'pause', body: { resource, duration: '0s' } }
}

export function StoreAlert({
  scope: { app },
  activity: { store, instances },
}: {
  scope: Scope
  activity: ActivityView
}): VNode | null {
  if (store.down + store.backlog === 0) return null
  return (
    <Notice tone={store.down > 0 ? 'bad' : 'warn'}>
      {store.down > 0 && (
        <>
          The store is down on{' '}
          <a href={link('instances', { app })}>{`${store.down} of ${plural(instances, 'instance')}`}</a>, where limits
          go by <code>onOutage</code> and counts are approximate.{' '}
        </>
      )}
      Changes to counts and bans that wait to be written back: {count(store.backlog)}.
    </Notice>
  )
}

export function MissingAlert({
  scope: { app },
  missing,
}: {
  scope: Scope
  missing: ChartsView['missing']
}): VNode | null {
  if (missing.length === 0) return null
  const names = missing.map(({ name, health, since }) => `${name} (${health} since ${timeOfDay(since)})`)
  return (
    <Notice tone="warn">
      From the red line on, the charts leave out <a href={link('instances', { app })}>{named(names)}</a>.
    </Notice>
  )
}

/** What stops calls for every client: open breakers, and pauses. */
export function StoppedAlerts({
  scope,
  activity: { breakers, pauses, instances },
  ask,
}: {
  scope: Scope
  activity: ActivityView
  ask: (confirmation: Confirmation) => void
}): VNode {
  const open = breakers.filter(isOpen)
  const heldClosed = breakers.filter((it) => it.forced > 0 && !isOpen(it))
  const seeBreakers = <a href={link('refusals', scope)}>See breakers</a>
  return (
    <>
      {open.length > 0 && (
        <Notice tone="bad">
          {plural(open.length, 'breaker')} open: <code>{named(open.map((it) => it.resource))}</code>. {seeBreakers}
        </Notice>
      )}
      {heldClosed.length > 0 && (
        <Notice tone="warn">
          Held closed by hand: <code>{named(heldClosed.map((it) => it.resource))}</code>. {seeBreakers}
        </Notice>
      )}
      {pauses.slice(0, MAX_NAMED).map((pause) => (
        <Notice key={pause.resource} tone="warn">
          <code>{pause.resource}</code> is paused for {duration(pause.leftMs)} more
          {instances > 1 && ` on ${pause.instances} of ${instances} instances`}.{' '}
          <button class="small" onClick={() => ask(confirmResume(pause.resource))}>
            Resume
          </button>
        </Notice>
      ))}
      {pauses.length > MAX_NAMED && (
        <Notice tone="warn">
          Also paused: <code>{named(pauses.slice(MAX_NAMED).map((it) => it.resource))}</code>
        </Notice>
      )}
    </>
  )
}
