import { isDate } from 'node:util/types'
import type * as Luxon from 'luxon'

/** The calendar periods, by the names that rules give them. */
export const PERIODS = ['hour', 'day', 'week', 'month', 'year'] as const

/** A span of the calendar. A week starts on Monday. */
export type Period = (typeof PERIODS)[number]

/** Where a client's periods start. */
export interface Calendar {
  /** An IANA name, such as `'Europe/Berlin'`. Default `'UTC'`. */
  readonly timeZone?: string | null | undefined
  /** A Date or ISO text. Periods start at its day and time. Default midnight, on Monday or on the 1st. */
  readonly anchor?: Date | string | null | undefined
}

/** The period of a calendar that holds some date, and the one after it. All are milliseconds of Unix time. */
export interface Bounds {
  readonly startsAt: number
  readonly endsAt: number
  readonly nextEndsAt: number
}

const HOUR_MS = 3_600_000

/** The most that each lasts, with a change of daylight saving. */
export const LONGEST_MS: Readonly<Record<Period, number>> = {
  hour: HOUR_MS,
  day: 25 * HOUR_MS,
  week: (7 * 24 + 1) * HOUR_MS,
  month: (31 * 24 + 1) * HOUR_MS,
  year: (366 * 24 + 1) * HOUR_MS,
}

/** The 1st of January, and a Monday. */
const DEFAULT_ANCHOR = '2024-01-01'
const MAX_TEXT_LENGTH = 64

/** Only a program with a `period` loads the library. */
function luxon(): typeof Luxon {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return require('luxon') as typeof Luxon
}

/** A time zone's one spelling, or undefined if the value is none. Only some releases of Node take an offset, so none does here. */
export function cleanTimeZone(value: unknown): string | undefined {
  if (typeof value !== 'string' || value.length > MAX_TEXT_LENGTH || !/^\s*[a-z]/i.test(value)) return undefined
  try {
    return new Intl.DateTimeFormat('en', { timeZone: value.trim() }).resolvedOptions().timeZone
  } catch {
    return undefined
  }
}

/** An anchor as ISO text that has a whole date, or undefined if the value is none. */
export function cleanAnchor(value: unknown): string | undefined {
  const text: unknown = isDate(value) ? value.toJSON() : value
  if (typeof text !== 'string' || text.length > MAX_TEXT_LENGTH || !/^\s*\d{4}-\d\d-\d\d/.test(text)) return undefined
  return luxon().DateTime.fromISO(text.trim()).isValid ? text.trim() : undefined
}

/** Finds the period that holds a date. Each boundary is counted from the anchor, so the 31st comes back after February. */
export function boundsOf(period: Period, timeZone: string, anchor: string | undefined, date: number): Bounds {
  const { DateTime, Duration } = luxon()
  const options = { zone: timeZone }
  // Hours are all as long, so theirs must have the zone's present offset.
  const origin =
    anchor === undefined && period === 'hour'
      ? DateTime.fromMillis(date, options).startOf('day')
      : DateTime.fromISO(anchor ?? DEFAULT_ANCHOR, options)
  const boundary = (count: number): number => {
    const time = origin.plus({ [period]: count })
    // Of a time of day that comes twice, the first.
    return period === 'hour' ? time.toMillis() : Math.min(...time.getPossibleOffsets().map(Number))
  }
  const meanMs = Duration.fromObject({ [period]: 1 }, { conversionAccuracy: 'longterm' }).toMillis()
  let count = Math.floor((date - origin.toMillis()) / meanMs)
  let [startsAt, endsAt] = [boundary(count), boundary(count + 1)]
  while (startsAt > date) [startsAt, endsAt] = [boundary(--count), startsAt]
  while (endsAt <= date) [startsAt, endsAt] = [endsAt, boundary(++count + 1)]
  return { startsAt, endsAt, nextEndsAt: boundary(count + 2) }
}
