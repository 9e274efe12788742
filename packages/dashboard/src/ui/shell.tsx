import type { VNode } from 'preact'
import { useEffect } from 'preact/hooks'
import type { AppsView, InstanceView } from '../api-types'
import { call, withQuery } from './api'
import { plural } from './format'
import { useAction, usePoll } from './hooks'
import logo from './logo.svg'
import { Empty, Loaded, Notice, ProblemNotice } from './parts/notice'
import { link, type Scope, type ScreenProps, useRoute } from './route'
import { Rules } from './rules/rules-screen'
import { CallTree } from './screens/call-tree'
import { Clients } from './screens/clients'
import { Instances } from './screens/instances'
import { Overview } from './screens/overview'
import { Refusals } from './screens/refusals'
import { Callers, Resources } from './screens/resources'

const SCREENS: readonly { id: string; title: string; Screen: (props: ScreenProps) => VNode }[] = [
  { id: 'overview', title: 'Overview', Screen: Overview },
  { id: 'resources', title: 'Resources', Screen: Resources },
  { id: 'refusals', title: 'Refusals', Screen: Refusals },
  { id: 'clients', title: 'Clients', Screen: Clients },
  { id: 'callers', title: 'Callers', Screen: Callers },
  { id: 'call-tree', title: 'Call tree', Screen: CallTree },
  { id: 'rules', title: 'Rules', Screen: Rules },
  { id: 'instances', title: 'Instances', Screen: Instances },
]

const CONNECT_EXAMPLE = `connectDashboard(spillway, {
  url: '${location.origin}${location.pathname}',
  token: process.env.SPILLWAY_INSTANCE_TOKEN,
  app: 'shop',
})`

function Pickers({ apps, scope, screen }: AppsView & { scope: Scope; screen: string }): VNode {
  const { app, instance } = scope
  const { data: instances = [] } = usePoll<InstanceView[]>(withQuery('instances', { app }), 5_000)
  return (
    <div class="pickers">
      <select
        aria-label="App"
        value={app}
        onChange={(event) => (location.hash = link(screen, { app: event.currentTarget.value }))}
      >
        {apps.map(({ name, unwell }) => (
          <option key={name} value={name}>
            {unwell > 0 ? `${name} (${unwell} unhealthy)` : name}
          </option>
        ))}
      </select>
      {(instances.length > 1 || instance !== undefined) && (
        <select
          aria-label="Instance"
          value={instance ?? ''}
          onChange={(event) =>
            (location.hash = link(screen, { app, instance: event.currentTarget.value || undefined }))
          }
        >
          <option value="">All instances</option>
          {instances.map(({ id, name, health }) => (
            <option key={id} value={id}>
              {health === 'healthy' ? name : `${name} (${health})`}
            </option>
          ))}
        </select>
      )}
    </div>
  )
}

function ConnectionStatus({ app, lost }: { app: AppsView['apps'][number] | undefined; lost: boolean }): VNode | null {
  if (lost) return <span class="status bad">Disconnected</span>
  if (!app) return null
  const tone = app.instances === 0 ? 'bad' : app.unwell > 0 ? 'warn' : 'good'
  return (
    <a class={`status ${tone}`} href={link('instances', { app: app.name })}>
      {app.unwell > 0 ? `${app.unwell} of ${app.instances} unhealthy` : `${plural(app.instances, 'instance')} live`}
    </a>
  )
}

/** The frame around every screen. */
export function Shell({ onSignOut }: { onSignOut: () => void }): VNode {
  const { screen, query } = useRoute()
  const polled = usePoll<AppsView>('apps', 2_000)
  const signOut = useAction()
  const apps = polled.data?.apps ?? []
  const app = query.app === undefined ? apps[0] : apps.find(({ name }) => name === query.app)
  const scope = app && { app: app.name, instance: query.instance }
  const { id, title, Screen } = SCREENS.find((it) => it.id === screen) ?? SCREENS[0]!
  const lost = polled.problem?.status === 0

  useEffect(() => {
    document.title = [title, app?.name, 'Spillway'].filter(Boolean).join(' · ')
    // Without this, an app that connects later and sorts first would take the screen.
    if (app && query.app === undefined) location.replace(link(id, { ...query, app: app.name }))
  }, [id, app?.name, query.app])

  return (
    <>
      <header>
        <div class="bar">
          <span class="brand">
            <img src={logo} alt="" /> Spillway
          </span>
          {scope && <Pickers apps={apps} scope={scope} screen={id} />}
          <ConnectionStatus app={app} lost={lost} />
          <button class="quiet" onClick={() => signOut.run(() => call('DELETE', 'session').then(onSignOut))}>
            Sign out
          </button>
        </div>
        {scope && (
          <nav class="tabs" aria-label="Screens">
            {SCREENS.map((it) => (
              <a key={it.id} href={link(it.id, scope)} aria-current={it.id === id ? 'page' : undefined}>
                {it.title}
              </a>
            ))}
          </nav>
        )}
      </header>
      <main class={lost ? 'stack stale' : 'stack'}>
        <h1 class="visually-hidden">{title}</h1>
        {lost && (
          <Notice tone="bad">The dashboard does not answer, so these numbers are out of date. It keeps trying.</Notice>
        )}
        <ProblemNotice problem={signOut.problem} />
        {app?.instances === 0 && !lost && <Notice tone="warn">No instance of {app.name} is connected.</Notice>}
        <Loaded polled={polled}>
          {() =>
            scope ? (
              <Screen key={JSON.stringify(scope)} scope={scope} query={query} />
            ) : apps.length > 0 ? (
              <Empty title={`${query.app} is not connected`}>
                <a href={link(id, {})}>Show the apps that are</a>
              </Empty>
            ) : (
              <Empty title="No app has connected yet">
                Call this in each instance, and it will show here within seconds.
                <pre>{CONNECT_EXAMPLE}</pre>
              </Empty>
            )
          }
        </Loaded>
      </main>
    </>
  )
}
