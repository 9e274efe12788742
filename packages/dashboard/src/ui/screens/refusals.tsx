import type { VNode } from 'preact'
import type { ActivityView, BreakerView, RefusalView } from '../../api-types'
import { withQuery } from '../api'
import { count, timeOfDay } from '../format'
import { usePoll } from '../hooks'
import { numberColumn, resourceColumn, RULE_COLUMN } from '../parts/columns'
import { Badge, Empty, Loaded } from '../parts/notice'
import { Table } from '../parts/table'
import type { Scope, ScreenProps } from '../route'

const STATE_TONES = [
  ['open', 'bad'],
  ['half-open', 'warn'],
  ['closed', 'good'],
] as const

function States({ states }: BreakerView): VNode {
  const instances = states.open + states['half-open'] + states.closed
  return (
    <span class="row">
      {STATE_TONES.filter(([state]) => states[state] > 0).map(([state, tone]) => (
        <Badge key={state} tone={tone}>
          {instances > 1 ? `${state} on ${states[state]}` : state}
        </Badge>
      ))}
    </span>
  )
}

interface RecentProps {
  readonly scope: Scope
  readonly refusals: readonly RefusalView[]
  readonly pageSize?: number
}

export function RecentRefusals({ scope, refusals, pageSize = 25 }: RecentProps): VNode {
  return (
    <Table
      title="Recent refusals"
      hint="A sample from each second. A key that may be a credential shows as the start of its digest."
      rows={refusals}
      columns={[
        { title: 'Time', value: (row) => row.at, cell: (row) => timeOfDay(row.at) },
        RULE_COLUMN,
        { title: 'Kind', value: (row) => row.kind },
        resourceColumn(scope),
        { title: 'Key', kind: 'name', value: (row) => row.key },
        { title: 'Caller', value: (row) => row.caller },
        { title: 'Instance', value: (row) => row.instance },
      ]}
      searchable
      pageSize={pageSize}
      empty={<Empty title="Nothing has been refused" />}
    />
  )
}

export function Refusals({ scope }: ScreenProps): VNode {
  const polled = usePoll<ActivityView>(withQuery('activity', scope), 2_000)
  return (
    <Loaded polled={polled}>
      {({ byRule, breakers, queues, refusals }) => (
        <>
          <div class="halves">
            <Table<ActivityView['byRule'][number]>
              title="By rule"
              hint="Refusals in the last minute"
              rows={byRule}
              columns={[RULE_COLUMN, numberColumn('Refused', (row) => row.count, count, 'warn')]}
              sortBy="Refused"
              pageSize={10}
              empty={<Empty title="No rule has refused a call" />}
            />
            <div class="stack">
              <Table
                title="Breakers"
                rows={breakers}
                columns={[
                  RULE_COLUMN,
                  resourceColumn(scope),
                  { title: 'State', value: ({ states }) => -states.open - states['half-open'], cell: States },
                ]}
                sortBy="State"
                pageSize={10}
                empty={<Empty title="No breaker has seen a call" />}
              />
              <Table<ActivityView['queues'][number]>
                title="Queues"
                rows={queues}
                columns={[RULE_COLUMN, numberColumn('Waiting', (row) => row.waiting)]}
                sortBy="Waiting"
                pageSize={10}
                empty={<Empty title="No call is waiting" />}
              />
            </div>
          </div>
          <RecentRefusals scope={scope} refusals={refusals} />
        </>
      )}
    </Loaded>
  )
}
