import type { VNode } from 'preact'
import type { AppsView, Health, InstanceView, RulesView } from '../../api-types'
import { withQuery } from '../api'
import { count, duration, NONE, percent } from '../format'
import { usePoll } from '../hooks'
import { ADMISSION_COLUMNS, numberColumn } from '../parts/columns'
import { Badge, Empty, Loaded, type Tone } from '../parts/notice'
import { Table } from '../parts/table'
import { link, type ScreenProps } from '../route'
import { hasRules } from '../rules/rollout'

/** In the order of their need for attention. */
const TONES: Record<Health, Tone> = { late: 'bad', degraded: 'warn', healthy: 'good', gone: 'plain' }

function HealthCell({ health, store, storeBacklog, rejectedSource }: InstanceView): VNode {
  return (
    <>
      <Badge tone={TONES[health]}>{health}</Badge>
      {store === 'down' && <div class="hint">Its store is down</div>}
      {!!storeBacklog && <div class="hint">To be written back: {count(storeBacklog)}</div>}
      {rejectedSource !== undefined && <div class="hint">Cannot use {rejectedSource}; see its log</div>}
    </>
  )
}

function Apps(): VNode | null {
  const { data } = usePoll<AppsView>('apps', 2_000)
  if (!data || data.apps.length < 2) return null
  return (
    <Table<AppsView['apps'][number]>
      title="Apps"
      rows={data.apps}
      columns={[
        {
          title: 'App',
          kind: 'name',
          value: (row) => row.name,
          cell: ({ name }) => <a href={link('instances', { app: name })}>{name}</a>,
        },
        numberColumn('Connected', (row) => row.instances),
        numberColumn('Unhealthy', (row) => row.unwell, count, 'warn'),
      ]}
      pageSize={10}
      empty={<Empty title="No apps" />}
    />
  )
}

export function Instances({ scope: { app } }: ScreenProps): VNode {
  const polled = usePoll<InstanceView[]>(withQuery('instances', { app }), 2_000)
  const { data: rules } = usePoll<RulesView>(withQuery('rules', { app }), 5_000)
  const isBehind = (instance: InstanceView): boolean =>
    instance.health !== 'gone' && !!rules && !hasRules(instance, rules)
  return (
    <>
      <Loaded polled={polled}>
        {(rows) => (
          <Table<InstanceView>
            title={`Instances of ${app}`}
            hint="Counts are of the last minute: of requests, if the app has any. An instance that has gone stays listed for five minutes."
            rows={rows}
            keyOf={(row) => row.id}
            columns={[
              {
                title: 'Instance',
                kind: 'name',
                value: (row) => row.name,
                cell: ({ id, name }) => <a href={link('overview', { app, instance: id })}>{name}</a>,
              },
              { title: 'Health', value: (row) => Object.keys(TONES).indexOf(row.health), cell: HealthCell },
              numberColumn(
                'Last seen',
                (row) => row.lastSeenMsAgo,
                (ms) => (ms! < 2_000 ? 'now' : `${duration(ms)} ago`),
              ),
              {
                title: 'Rules version',
                value: (row) => row.rulesVersion ?? '',
                cell: (row) => (
                  <>
                    <code>{row.rulesVersion ?? NONE}</code> {isBehind(row) && <Badge tone="warn">behind</Badge>}
                  </>
                ),
              },
              ...ADMISSION_COLUMNS,
              numberColumn('Loop delay', (row) => row.eventLoopDelayMs, duration),
              numberColumn('CPU', (row) => row.cpu, percent),
              numberColumn('Keys', (row) => row.keys),
            ]}
            sortBy="Health"
            searchable
            empty={<Empty title="No instance has connected" />}
          />
        )}
      </Loaded>
      <Apps />
    </>
  )
}
