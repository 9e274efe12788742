import type { VNode } from 'preact'
import type { CallerView, ResourceView } from '../../api-types'
import { withQuery } from '../api'
import { percent } from '../format'
import { usePoll } from '../hooks'
import { numberColumn, resourceColumn, SUMMARY_COLUMNS } from '../parts/columns'
import { Badge, Empty, Loaded } from '../parts/notice'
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

function resourceColumns(scope: Scope): Column<ResourceView>[] {
  const name = resourceColumn(scope)
  const [admitted, refused, ...rest] = SUMMARY_COLUMNS
  const total = (row: ResourceView): number => row.admitted + row.refused
  return [
    {
      ...name,
      cell: (row) => (
        <>
          {name.cell!(row)} {!row.inbound && <Badge>call</Badge>}
        </>
      ),
    },
    numberColumn('Total', total),
    admitted!,
    refused!,
    numberColumn('Share refused', (row) => (total(row) > 0 ? row.refused / total(row) : null), percent, 'warn'),
    ...rest,
    addRuleColumn(scope),
  ]
}

export function ResourceTable({ scope, pageSize }: { scope: Scope; pageSize?: number }): VNode {
  const polled = usePoll<ResourceView[]>(withQuery('resources', scope), 2_000)
  return (
    <Loaded polled={polled}>
      {(rows) => (
        <Table
          title="Resources"
          hint="Requests, and calls that the app makes, in the last minute"
          rows={rows}
          keyOf={(row) => row.resource}
          columns={resourceColumns(scope)}
          sortBy="Total"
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
