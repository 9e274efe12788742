import type { VNode } from 'preact'
import type { CallerView, ResourceView } from '../../api-types'
import { withQuery } from '../api'
import { usePoll } from '../hooks'
import { resourceColumn, SUMMARY_COLUMNS } from '../parts/columns'
import { Empty, Loaded } from '../parts/notice'
import { type Column, Table } from '../parts/table'
import { link, type Scope, type ScreenProps } from '../route'

function addRuleColumn(scope: Scope): Column<{ readonly resource: string; readonly caller?: string }> {
  return {
    title: 'Actions',
    cell: ({ resource, caller }) => (
      <a class="button small" href={link('rules', { ...scope, add: resource, caller })}>
        Add a rule
      </a>
    ),
  }
}

export function ResourceTable({ scope, pageSize }: { scope: Scope; pageSize?: number }): VNode {
  const polled = usePoll<ResourceView[]>(withQuery('resources', scope), 2_000)
  return (
    <Loaded polled={polled}>
      {(rows) => (
        <Table
          title="Resources"
          hint="Calls in the last minute"
          rows={rows}
          keyOf={(row) => row.resource}
          columns={[resourceColumn(scope), ...SUMMARY_COLUMNS, addRuleColumn(scope)]}
          sortBy="Admitted"
          searchable
          pageSize={pageSize}
          empty={
            <Empty title="No calls lately">
              Routes show here once they are behind <code>protect(spillway)</code>, and other work once it goes through{' '}
              <code>spillway.run()</code>.
            </Empty>
          }
        />
      )}
    </Loaded>
  )
}

export function Resources({ scope }: ScreenProps): VNode {
  return <ResourceTable scope={scope} />
}

export function Callers({ scope }: ScreenProps): VNode {
  const polled = usePoll<CallerView[]>(withQuery('callers', scope), 2_000)
  return (
    <Loaded polled={polled}>
      {(rows) => (
        <Table
          title="Callers"
          hint="Who called each resource in the last minute"
          rows={rows}
          keyOf={(row) => JSON.stringify([row.caller, row.resource])}
          columns={[
            { title: 'Caller', kind: 'name', value: (row) => row.caller },
            resourceColumn(scope),
            ...SUMMARY_COLUMNS,
            addRuleColumn(scope),
          ]}
          sortBy="Admitted"
          searchable
          empty={
            <Empty title="No call has named its caller">
              Give the <code>caller</code> option to <code>protect()</code> or <code>spillway.run()</code>.
            </Empty>
          }
        />
      )}
    </Loaded>
  )
}
