/** Captures the day, the time of day and the zone of a time such as `17/May/2015:10:05:03 +0000`. */
export const COMMON_TIME = String.raw`(\d\d?/[A-Za-z]{3}/\d{4}):([0-2]\d:[0-5]\d:[0-5]\d(?:\.\d+)?) ([+-]\d{4})`

const WHOLE_COMMON_TIME = new RegExp(`^${COMMON_TIME}$`)
const ISO_TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)? ?(Z|[+-]\d\d:?\d\d)?$/i
const WHOLE_SECONDS_LENGTH = '00:00:00'.length
const ZERO = '0'.charCodeAt(0)
const NUMBER = /^\d+(?:\.\d+)?$/
/** Unix times in the units that logs use are a factor of 1,000 apart. In milliseconds these are 1973 and 5138. */
const [EARLIEST_MS, LATEST_MS] = [1e11, 1e14]

/** Lines come in runs of one day, so that `Date.parse`, which is slow, is seldom needed. */
const lastDay = { text: '', zone: '', startMs: NaN }

function plausible(timeMs: number): number {
  return timeMs >= EARLIEST_MS && timeMs < LATEST_MS ? timeMs : NaN
}

/** The Unix time of what `COMMON_TIME` has captured, or NaN. */
export function parseCommonTime(day: string, time: string, zone: string): number {
  if (day !== lastDay.text || zone !== lastDay.zone) {
    lastDay.text = day
    lastDay.zone = zone
    lastDay.startMs = plausible(Date.parse(`${day} 00:00 ${zone}`))
  }
  const seconds = time.length === WHOLE_SECONDS_LENGTH ? twoDigitsAt(time, 6) : Number(time.slice(6))
  return lastDay.startMs + ((twoDigitsAt(time, 0) * 60 + twoDigitsAt(time, 3)) * 60 + seconds) * 1_000
}

function twoDigitsAt(text: string, index: number): number {
  return (text.charCodeAt(index) - ZERO) * 10 + text.charCodeAt(index + 1) - ZERO
}

function fromUnixTime(time: number): number {
  if (time < EARLIEST_MS) return plausible(time * 1_000)
  while (time >= LATEST_MS && time !== Infinity) time /= 1_000
  return plausible(time)
}

/** Reads ISO 8601, where no zone means UTC; the common log's time; or Unix time in any unit. Gives NaN for all else. */
export function parseTime(value: unknown): number {
  if (typeof value === 'number') return fromUnixTime(value)
  if (typeof value !== 'string') return NaN
  const iso = ISO_TIME.exec(value)
  if (iso) return plausible(Date.parse(iso[1] ? value : `${value}Z`))
  if (NUMBER.test(value)) return fromUnixTime(Number(value))
  const common = WHOLE_COMMON_TIME.exec(value)
  return common ? parseCommonTime(common[1]!, common[2]!, common[3]!) : NaN
}

/** Whether a time is written with no part of a second. */
export function isInWholeSeconds(value: unknown): boolean {
  if (typeof value === 'number') return value < EARLIEST_MS && Number.isInteger(value)
  return typeof value === 'string' && !value.includes('.') && !(Number(value) >= EARLIEST_MS)
}

/** When a request arrived whose end was logged. Whole seconds stay whole, so that the lines of one keep their order. */
export function arrivalOf(endMs: number, durationMs: number, inWholeSeconds: boolean): number {
  if (!(durationMs > 0)) return endMs
  return endMs - (inWholeSeconds ? Math.floor(durationMs / 1_000) * 1_000 : durationMs)
}

/** A week. More is no duration, but a time or a size in the wrong field. */
const MAX_DURATION_MS = 7 * 86_400_000

/** A logged duration in milliseconds, or NaN. */
export function parseDuration(value: unknown, unitMs: number): number {
  const isNumber = typeof value === 'number' || (typeof value === 'string' && value !== '')
  const durationMs = isNumber ? Number(value) * unitMs : NaN
  return durationMs >= 0 && durationMs <= MAX_DURATION_MS ? durationMs : NaN
}
