import type { VNode } from 'preact'
import type { ActivityView, RefusalView, RuleActivity } from '../../api-types'
import { withQuery } from '../api'
import { count, timeOfDay } from '../format'
import { usePoll } from '../hooks'
import { useConfirmation } from '../parts/actions'
import { clientColumn, ClientLink, numberColumn, refusedColumn, resourceColumn, RULE_COLUMN } from '../parts/columns'
import { Empty, Loaded } from '../parts/notice'
import { type Column, Table } from '../parts/table'
import { link, type Scope, type ScreenProps } from '../route'
import { Breakers } from './breakers'

function whereColumn(scope: Scope): Column<RuleActivity> {
  return {
    title: 'Where',
    kind: 'name',
    value: ({ resources }) => resources.map(({ resource }) => resource).join(' '),
    cell: ({ resources, resourceCount }) => (
      <>
        {resources.map((it) => (
          <div key={it.resource}>
            <a href={link('overview', { ...scope, resource: it.resource })}>{it.resource}</a>{' '}
            {resourceCount > 1 && <span class="faint">{count(it.count)}</span>}
          </div>
        ))}
        {resourceCount > resources.length && <div class="faint">and {resourceCount - resources.length} more</div>}
      </>
    ),
  }
}

function whomColumn(scope: Scope): Column<RuleActivity> {
  return {
    title: 'Whom',
    kind: 'name',
    value: ({ clients }) => clients.join(' '),
    cell: ({ rule, clients }) =>
      clients.length === 0 ? (
        <span class="faint">any client</span>
      ) : (
        clients.map((shown) => (
          <div key={shown}>
            <ClientLink scope={scope} rule={rule} shown={shown} />
          </div>
        ))
      ),
  }
}

interface RefusedProps {
  readonly scope: Scope
  readonly byRule: readonly RuleActivity[]
  /** Whether they are all of one resource. */
  readonly here?: boolean
  readonly pageSize: number
}

/** Which rule refuses, where, and whom. Dry runs come last. */
export function RefusedByRule({ scope, byRule, here, pageSize }: RefusedProps): VNode {
  const total = byRule.reduce((sum, it) => sum + (it.dryRun ? 0 : it.count), 0)
  return (
    <Table<RuleActivity>
      title={total > 0 ? `${count(total)} refused in the last minute` : 'Nothing refused in the last minute'}
      rows={byRule}
      keyOf={({ rule, dryRun }) => `${dryRun} ${rule}`}
      columns={[
        RULE_COLUMN,
        refusedColumn((row) => row.count),
        ...(here ? [] : [whereColumn(scope)]),
        whomColumn(scope),
      ]}
      sortBy="Refused"
      pageSize={pageSize}
      empty={<></>}
    />
  )
}

interface RecentProps {
  readonly scope: Scope
  readonly refusals: readonly RefusalView[]
  readonly pageSize?: number
}

export function RecentRefusals({ scope, refusals, pageSize = 25 }: RecentProps): VNode {
  return (
    <Table<RefusalView>
      title="Recent refusals"
      hint="A sample from each second. A key that may be a credential shows as the start of its digest."
      rows={refusals}
      columns={[
        { title: 'Time', value: (row) => row.at, cell: (row) => timeOfDay(row.at) },
        RULE_COLUMN,
        { title: 'Kind', value: (row) => row.kind },
        resourceColumn(scope),
        clientColumn(scope),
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
  const polled = usePoll<ActivityView>(withQuery('activity', scope))
  const [ask, confirmView] = useConfirmation(scope, polled.refresh)
  return (
    <Loaded polled={polled}>
      {({ byRule, breakers, queues, refusals }) => (
        <>
          {confirmView}
          <RefusedByRule scope={scope} byRule={byRule} pageSize={10} />
          <Breakers scope={scope} breakers={breakers} ask={ask} />
          <Table<ActivityView['queues'][number]>
            title="Queues"
            rows={queues}
            columns={[RULE_COLUMN, numberColumn('Waiting', (row) => row.waiting)]}
            sortBy="Waiting"
            pageSize={10}
            empty={<Empty title="No call is waiting" />}
          />
          <RecentRefusals scope={scope} refusals={refusals} />
        </>
      )}
    </Loaded>
  )
}
