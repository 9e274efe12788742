import type { ComponentChildren, VNode } from 'preact'
import { useState } from 'preact/hooks'
import { count, NONE } from '../format'
import { Empty } from './notice'
import { Panel } from './panel'

export interface Column<Row> {
  readonly title: string
  /** What it is sorted and searched by. Without it the column holds controls. */
  readonly value?: (row: Row) => string | number | null | undefined
  readonly cell?: (row: Row) => ComponentChildren
  readonly kind?: 'name' | 'number' | 'prose'
}

interface Props<Row> {
  readonly title: string
  readonly hint?: ComponentChildren
  readonly tools?: ComponentChildren
  readonly rows: readonly Row[]
  readonly columns: readonly Column<Row>[]
  /** Keeps the focus with a row as it moves. Default its place. */
  readonly keyOf?: (row: Row) => string
  /** The title of the column that it starts sorted by. */
  readonly sortBy?: string
  readonly searchable?: boolean
  readonly pageSize?: number
  readonly empty: VNode
}

const collator = new Intl.Collator(undefined, { numeric: true })

function compare(one: unknown, other: unknown): number {
  if (typeof one === 'string' && typeof other === 'string') return collator.compare(one, other)
  return Number(one ?? -1) - Number(other ?? -1)
}

/** A panel with a table to search and sort. Numbers sort largest first. */
export function Table<Row>(props: Props<Row>): VNode {
  const { title, hint, tools, rows, columns, keyOf, sortBy, searchable, pageSize = 100, empty } = props
  const [search, setSearch] = useState('')
  const [order, setOrder] = useState({ by: sortBy, flipped: false })
  const [pages, setPages] = useState(1)

  const needle = search.trim().toLowerCase()
  const hasNeedle = (value: unknown): boolean => typeof value === 'string' && value.toLowerCase().includes(needle)
  const found = rows.filter((row) => !needle || columns.some(({ value }) => hasNeedle(value?.(row))))
  const sorter = columns.find((column) => column.title === order.by)
  const descending = (sorter?.kind === 'number') !== order.flipped
  if (sorter) found.sort((one, other) => compare(sorter.value!(one), sorter.value!(other)) * (descending ? -1 : 1))
  const shown = found.slice(0, pages * pageSize)

  const searchBox = searchable && (
    <input
      type="search"
      placeholder="Search"
      aria-label={`Search ${title.toLowerCase()}`}
      value={search}
      onInput={(event) => setSearch(event.currentTarget.value)}
    />
  )
  const heading = (column: Column<Row>): VNode => (
    <th
      key={column.title}
      scope="col"
      class={column.kind}
      aria-sort={column === sorter ? (descending ? 'descending' : 'ascending') : undefined}
    >
      {column.value ? (
        <button onClick={() => setOrder({ by: column.title, flipped: column === sorter && !order.flipped })}>
          {column.title}
        </button>
      ) : (
        <span class="visually-hidden">{column.title}</span>
      )}
    </th>
  )

  return (
    <Panel title={title} hint={hint} tools={(searchBox || tools) && [searchBox, tools]}>
      {rows.length === 0 && empty}
      {rows.length > 0 && found.length === 0 && <Empty title="Nothing matches that search" />}
      {found.length > 0 && (
        <div class="scroller">
          <table class={columns.length > 2 ? 'folding' : undefined}>
            <thead>
              <tr>{columns.map(heading)}</tr>
            </thead>
            <tbody>
              {shown.map((row, i) => (
                <tr key={keyOf?.(row) ?? i}>
                  {columns.map(({ title, value, cell, kind }) => (
                    <td key={title} data-title={title} class={value ? kind : 'controls'}>
                      {cell ? cell(row) : (value?.(row) ?? NONE)}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      {found.length > shown.length && (
        <button class="more" onClick={() => setPages(pages + 1)}>
          Show more ({count(found.length - shown.length)} left)
        </button>
      )}
    </Panel>
  )
}
