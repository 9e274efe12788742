import { FULL_WIDTH, type RowPage } from '../../algorithms/row-page'

// Format 1, with numbers as little-endian doubles:
//   the version in 1 byte, and the number of pairs in 2
//   the five numbers of `RowTime`, and the algorithm's four
//   the algorithm's pairs
//   `RowExtras` as JSON, if there are any
const FORMAT = 1
const TIME_AT = 3
const NUMBER_BYTES = 8
const VALUES_AT = TIME_AT + 5 * NUMBER_BYTES
const PAIRS_AT = VALUES_AT + FULL_WIDTH * NUMBER_BYTES

/**
 * A row has a time of its own, which is the database's less `origin`, plus `skew`. A double cannot tell fine fractions of
 * a millisecond apart at the size of a Unix time. And it never goes back: when the database's clock does, `skew` grows.
 */
export interface RowTime {
  origin: number
  skew: number
  writtenAt: number
  /** Until when the database must keep the row. */
  keptUntil: number
  /** The database's time from which its count runs: when it was made, or just after it was reset. */
  countsFrom: number
}

/** What only some rows have. Times are the row's. */
export interface RowExtras {
  warmth?: Float64Array | undefined
  ban?: Float64Array | undefined
  manualBan?: Float64Array | undefined
  /** By holder: the cost that it has in flight or unsettled, and when that lapses. */
  leases?: Record<string, [cost: number, expiresAt: number]> | undefined
}

/** A row's four numbers go as a list, in which JSON would lose `Infinity`. */
function toJson(_name: string, value: unknown): unknown {
  return value instanceof Float64Array ? Array.from(value, (number) => Math.min(number, Number.MAX_VALUE)) : value
}

function fromJson(_name: string, value: unknown): unknown {
  return Array.isArray(value) && value.length === FULL_WIDTH ? Float64Array.from(value as number[]) : value
}

export function encodeRow(time: RowTime, { values, lists }: RowPage, row: number, extras?: RowExtras): Buffer {
  const json = extras ? JSON.stringify(extras, toJson) : ''
  const pairs = lists.length(row)
  const bytes = Buffer.allocUnsafe(PAIRS_AT + 2 * pairs * NUMBER_BYTES + json.length)
  let at = bytes.writeUInt16LE(pairs, bytes.writeUInt8(FORMAT))
  for (const number of [time.origin, time.skew, time.writtenAt, time.keptUntil, time.countsFrom])
    at = bytes.writeDoubleLE(number, at)
  for (let field = 0; field < FULL_WIDTH; field++) at = bytes.writeDoubleLE(values[row * FULL_WIDTH + field]!, at)
  for (let node = lists.first(row); node !== 0; node = lists.next(node)) {
    at = bytes.writeDoubleLE(lists.value(node), bytes.writeDoubleLE(lists.time(node), at))
  }
  if (json) bytes.write(json, at, 'latin1')
  return bytes
}

/** Throws for a format that this release does not know, so that such a row is never written over. */
export function decodeTime(bytes: Buffer): RowTime {
  if (bytes[0] !== FORMAT) {
    const message = `a row has format ${bytes[0]}, and this release of Spillway reads format ${FORMAT}. Upgrade this instance`
    throw Object.assign(new Error(message), { code: 'ERR_SPILLWAY_ROW_FORMAT' })
  }
  const read = (field: number): number => bytes.readDoubleLE(TIME_AT + field * NUMBER_BYTES)
  return { origin: read(0), skew: read(1), writtenAt: read(2), keptUntil: read(3), countsFrom: read(4) }
}

/** Reads the algorithm's part into a blank row, and returns the rest. */
export function decodeCounts(bytes: Buffer, { values, lists }: RowPage, row: number): RowExtras | undefined {
  for (let field = 0; field < FULL_WIDTH; field++)
    values[row * FULL_WIDTH + field] = bytes.readDoubleLE(VALUES_AT + field * NUMBER_BYTES)
  const extrasAt = PAIRS_AT + 2 * bytes.readUInt16LE(1) * NUMBER_BYTES
  for (let at = PAIRS_AT; at < extrasAt; at += 2 * NUMBER_BYTES) {
    lists.push(row, bytes.readDoubleLE(at), bytes.readDoubleLE(at + NUMBER_BYTES))
  }
  return extrasAt < bytes.length ? (JSON.parse(bytes.toString('latin1', extrasAt), fromJson) as RowExtras) : undefined
}
