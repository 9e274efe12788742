// How the value of each control is written in a form, and read back. Whether it is right is for the server to say.
import type { FormField } from '../../api-types'

interface Notation {
  readonly write: (value: unknown) => string
  /** Throws for text that does not have the form. */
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
    return inner === undefined ? text : readPairs(pieces(inner, ','), 'max: 50')
  },
}

type Override = number | { limit: number; burst?: number }

function writeOverride([value, override]: [string, Override]): string {
  const { limit, burst } = typeof override === 'object' ? override : { limit: override, burst: undefined }
  return `${value}: ${limit}${burst === undefined ? '' : ` burst ${burst}`}`
}

/** A value, then a number. The value may have colons of its own, as an IPv6 address does, and then a space must follow it. */
const PAIR = /^(?:(.+?)\s*:?\s+|([^:]+):)(\d[\d.e]*)(?:\s+burst\s+(\S+))?$/

function readPairs(lines: readonly string[], example: string): Record<string, unknown> {
  const pairs = new Map<string, unknown>()
  for (const line of lines) {
    const [, spaced, value = spaced, limit, burst] = PAIR.exec(line) ?? []
    if (value === undefined) throw new Error(`'${line}' needs a value and then a number, as in '${example}'.`)
    if (pairs.has(value)) throw new Error(`'${value}' is there twice.`)
    pairs.set(value, burst === undefined ? limit : { limit, burst })
  }
  return Object.fromEntries(pairs)
}

const pairs = (placeholder: string): Notation => ({
  write: (value) =>
    Object.entries(value as Record<string, Override>)
      .map(writeOverride)
      .join('\n'),
  read: (text) => readPairs(pieces(text, '\n'), placeholder.split('\n')[0]!),
  placeholder,
})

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
  limits: pairs('vip: 500\npartner: 200 burst 400'),
  weights: pairs('acme: 3'),
}
