import Table from 'cli-table3'
import { printable } from './printable'

const BORDERS =
  'top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid middle'
const NO_BORDERS = Object.fromEntries(BORDERS.split(' ').map((name) => [name, '']))

/** Lines up some rows: the first column on the left, and the others, which are numbers, on the right. */
export function formatTable(rows: readonly (readonly string[])[]): string {
  const table = new Table({
    chars: NO_BORDERS,
    style: { 'padding-left': 2, 'padding-right': 0, head: [], border: [] },
    colAligns: rows[0]?.map((_, column) => (column === 0 ? 'left' : 'right')) ?? [],
  })
  table.push(...rows.map((row) => row.map(printable)))
  return table.toString().replace(/ +$/gm, '')
}
