import type { VNode } from 'preact'
import type { Summary } from '../../api-types'
import { type Amount, count, duration, NONE } from '../format'
import { link, type Scope } from '../route'
import { Badge, type Tone } from './notice'
import type { Column } from './table'

/** @param tone Colours a value above zero. */
export function numberColumn<Row>(
  title: string,
  value: (row: Row) => Amount,
  format = count,
  tone?: Tone,
): Column<Row> {
  const cell = (row: Row): VNode => <span class={value(row) ? tone : 'faint'}>{format(value(row))}</span>
  return { title, kind: 'number', value, cell }
}

export function resourceColumn(scope: Scope): Column<{ readonly resource: string }> {
  return {
    title: 'Resource',
    kind: 'name',
    value: ({ resource }) => resource,
    cell: ({ resource }) => <a href={link('overview', { ...scope, resource })}>{resource}</a>,
  }
}

/** A key as a rule's statistics show it, which leads to that client's page. */
export function ClientLink({ scope, rule, shown }: { scope: Scope; rule: string; shown: string }): VNode {
  return shown === '(missing)' ? (
    <>{shown}</>
  ) : (
    <a href={link('clients', { ...scope, key: shown, shownBy: rule })}>{shown}</a>
  )
}

export function clientColumn(scope: Scope): Column<{ readonly rule: string; readonly key?: string }> {
  return {
    title: 'Client',
    kind: 'name',
    value: ({ key }) => key,
    cell: ({ rule, key }) => (key === undefined ? NONE : <ClientLink scope={scope} rule={rule} shown={key} />),
  }
}

/** A dry run has refused nothing, so its count never looks like one that has. */
export function refusedColumn<Row extends { readonly dryRun?: boolean }>(value: (row: Row) => number): Column<Row> {
  const real = numberColumn('Refused', value, count, 'warn')
  return {
    ...real,
    value: (row) => (row.dryRun ? -1 / (1 + value(row)) : value(row)),
    cell: (row) => (row.dryRun ? <span class="info">would refuse {count(value(row))}</span> : real.cell!(row)),
  }
}

export const RULE_COLUMN: Column<{ readonly rule: string; readonly dryRun?: boolean }> = {
  title: 'Rule',
  kind: 'name',
  value: ({ rule }) => rule,
  cell: ({ rule, dryRun }) => (
    <>
      {rule} {dryRun && <Badge tone="info">dry run</Badge>}
    </>
  ),
}

export const ADMISSION_COLUMNS: readonly Column<Pick<Summary, 'admitted' | 'refused'>>[] = [
  numberColumn('Admitted', (row) => row.admitted),
  numberColumn('Refused', (row) => row.refused, count, 'warn'),
]

export const SUMMARY_COLUMNS: readonly Column<Summary>[] = [
  ...ADMISSION_COLUMNS,
  numberColumn('Errors', (row) => row.errors, count, 'bad'),
  numberColumn('Mean time', (row) => row.meanMs, duration),
  numberColumn('In flight', (row) => row.inFlight),
]
