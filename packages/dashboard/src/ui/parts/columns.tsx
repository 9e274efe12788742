import type { VNode } from 'preact'
import type { Summary } from '../../api-types'
import { count, duration } from '../format'
import { link, type Scope } from '../route'
import { Badge, type Tone } from './notice'
import type { Column } from './table'

type Amount = number | null | undefined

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
