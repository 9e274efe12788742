import { isDate } from 'node:util/types'

/** The calendar periods, by the names that rules give them. */
export const PERIODS = ['hour', 'day', 'week', 'month', 'year'] as const

/** A span of the calendar. A week starts on Monday. */
export type Period = (typeof PERIODS)[number]

/** Where a client's periods start. */
export interface Calendar {
  /** An IANA name, such as `'Europe/Berlin'`. Default `'UTC'`. */
  readonly timeZone?: string | null | undefined
  /** A Date, a Temporal instant, or ISO text. Periods start at its day and time. Default midnight, on Monday or on the 1st. */
  readonly anchor?: Date | { readonly epochMilliseconds: number } | string | null | undefined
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
const HAS_OFFSET = /[T ].*[Z+-]/i

/** A time zone's one spelling, or undefined if the value is none. An offset is none: it would ignore daylight saving. */
export function cleanTimeZone(value: unknown): string | undefined {
  if (typeof value !== 'string' || value.length > MAX_TEXT_LENGTH || !/^\s*[a-z][\w/+-]*\s*$/i.test(value))
    return undefined
  try {
    return Temporal.Now.zonedDateTimeISO(value.trim()).timeZoneId
  } catch {
    return undefined
  }
}

/** The day and time that an anchor has in a time zone. Text with no offset has them in any. */
function localTimeOf(anchor: string, timeZone: string): Temporal.PlainDateTime {
  if (!HAS_OFFSET.test(anchor)) return Temporal.PlainDateTime.from(anchor)
  return Temporal.Instant.from(anchor).toZonedDateTimeISO(timeZone).toPlainDateTime()
}

/** The date of an anchor that is an object. */
export function instantOf(value: unknown): number | undefined {
  if (isDate(value)) return value.getTime()
  return value instanceof Temporal.Instant || value instanceof Temporal.ZonedDateTime
    ? value.epochMilliseconds
    : undefined
}

/** An anchor as ISO text that has a whole date, or undefined if the value is none. */
export function cleanAnchor(value: unknown): string | undefined {
  const date = instantOf(value)
  const text: unknown = date === undefined ? value : new Date(date).toJSON()
  if (typeof text !== 'string' || text.length > MAX_TEXT_LENGTH || !/^\s*\d{4}-\d\d-\d\d/.test(text)) return undefined
  try {
    return localTimeOf(text.trim(), 'UTC') && text.trim()
  } catch {
    return undefined
  }
}

/**
 * Finds the period that holds a date. Each boundary is counted from the anchor, so the 31st comes back after February.
 * Of a time of day that comes twice it takes the first, and for one that is skipped, the time an hour later.
 */
export function boundsOf(period: Period, timeZone: string, anchor: string | undefined, date: number): Bounds {
  const local = Temporal.Instant.fromEpochMilliseconds(date).toZonedDateTimeISO(timeZone)
  // Hours are all as long, so theirs must have the zone's present offset.
  const origin = localTimeOf(anchor ?? (period === 'hour' ? local.toPlainDate().toString() : DEFAULT_ANCHOR), timeZone)
  const dateOf = (time: Temporal.PlainDateTime): number => time.toZonedDateTime(timeZone).epochMilliseconds
  const unit = `${period}s` as const
  const boundary = (count: number): number =>
    period === 'hour' ? dateOf(origin) + count * HOUR_MS : dateOf(origin.add({ [unit]: count }))
  let count = origin.until(local.toPlainDateTime(), { largestUnit: unit })[unit]
  let [startsAt, endsAt] = [boundary(count), boundary(count + 1)]
  while (startsAt > date) [startsAt, endsAt] = [boundary(--count), startsAt]
  while (endsAt <= date) [startsAt, endsAt] = [endsAt, boundary(++count + 1)]
  return { startsAt, endsAt, nextEndsAt: boundary(count + 2) }
}
