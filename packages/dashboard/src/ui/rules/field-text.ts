// How the value of each control is written in a form, and read back. Whether it is right is for the server to say.
import type { FormField } from '../../api-types'

interface Notation {
  readonly write: (value: unknown) => string
  readonly read: (text: string) => unknown
  /** How to write it, where that is not plain. */
  readonly placeholder?: string
}

const plain: Notation = { write: String, read: (text) => text }

const resource: Notation = {
  write: (value) => (typeof value === 'string' ? value : `{ regex: ${(value as { regex: string }).regex} }`),
  read: (text) => {
    const regex = /^\{\s*regex:(.*)\}$/.exec(text)?.[1]?.trim()
    return regex === undefined ? text : { regex }
  },
}

const pieces = (text: string, separator: string): string[] =>
  text
    .split(separator)
    .map((piece) => piece.trim())
    .filter(Boolean)

const linesOf = (item: Notation): Notation => ({
  write: (value) => (value as unknown[]).map(item.write).join('\n'),
  read: (text) => pieces(text, '\n').map(item.read),
  placeholder: 'One on each line',
})

const oneOrMore: Notation = {
  write: (value) => [value].flat().join(', '),
  read: (text) => (text.includes(',') ? pieces(text, ',') : text),
}

/** A plain value, or `{ min: 5, max: 50 }`. */
export const bounds: Notation = {
  write: (value) =>
    typeof value === 'object' && value
      ? `{ ${Object.entries(value)
          .map((bound) => bound.join(': '))
          .join(', ')} }`
      : String(value),
  read(text) {
    const inner = /^\{(.*)\}$/.exec(text)?.[1]
    return inner === undefined ? text : Object.fromEntries(pieces(inner, ',').map(readOverride))
  },
}

type Override = number | { limit: number; burst?: number }

function writeOverride([value, override]: [string, Override]): string {
  const { limit, burst } = typeof override === 'object' ? override : { limit: override, burst: undefined }
  return `${value}: ${limit}${burst === undefined ? '' : ` burst ${burst}`}`
}

/** The value may have colons of its own, as an IPv6 address or a digest does. */
function readOverride(line: string): [string, unknown] {
  const colon = line.lastIndexOf(':')
  if (colon < 0) return [line, '']
  const [limit = '', burst] = pieces(line.slice(colon + 1), 'burst')
  return [line.slice(0, colon).trim(), burst === undefined ? limit : { limit, burst }]
}

export const NOTATIONS: Record<FormField['control'], Notation> = {
  text: plain,
  choice: plain,
  flag: { write: (value) => (value ? 'true' : ''), read: () => true },
  resource,
  resources: linesOf(resource),
  list: linesOf(plain),
  selectors: oneOrMore,
  durations: oneOrMore,
  bounds,
  limits: {
    write: (value) =>
      Object.entries(value as Record<string, Override>)
        .map(writeOverride)
        .join('\n'),
    read: (text) => Object.fromEntries(pieces(text, '\n').map(readOverride)),
    placeholder: 'vip: 500\npartner: 200 burst 400',
  },
}
