import { printable } from './printable'

/** Lines up some rows, indented: the first column on the left, and the others, which are numbers, on the right. */
export function formatTable(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map(printable))
  const widths: number[] = []
  for (const row of cells) row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)))
  const pad = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[0]!) : cell.padStart(widths[column]!)
  return cells.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd()).join('\n')
}
