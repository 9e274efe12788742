import { BoundedCache } from '../algorithms/bounded-cache'
import { show } from '../config/options'
import {
  type Bounds,
  boundsOf,
  type Calendar,
  cleanAnchor,
  cleanTimeZone,
  instantOf,
  type Period,
} from '../time/calendar'
import { ANCHOR_TEXT, TIME_ZONE_TEXT } from './schema'

/** Each client may have a calendar of its own. Working out a period takes far longer than a decision does. */
const MAX_CALENDARS = 200_000
const MAX_TIME_ZONES = 2_000
const MAX_TEXT_LENGTH = 64

/** By the text that was given: its one spelling, or nothing. */
const timeZones = new BoundedCache<string>(MAX_TIME_ZONES)

function timeZoneOf(value: unknown): string {
  if (typeof value !== 'string' || value.length > MAX_TEXT_LENGTH) return ''
  return timeZones.get(value) ?? timeZones.set(value, cleanTimeZone(value) ?? '')
}

/** Hears that a part of a call's calendar is wrong, so that the rule's own is used. */
export type CalendarFault = (name: string, message: () => string) => void

/** Finds the present period of a rule, in its own calendar or in one that a call gives. */
export class RuleCalendar {
  /** By time zone, then by anchor. */
  private readonly latest = new Map<string, Map<unknown, Bounds>>()
  private size = 0
  private readonly timeZone: string
  private readonly anchor: string | undefined

  /** @param own Checked, and in its clean form. */
  constructor(
    private readonly period: Period,
    own: Calendar,
  ) {
    this.timeZone = own.timeZone ?? 'UTC'
    this.anchor = own.anchor as string | undefined
  }

  boundsAt(date: number, given: Calendar | null | undefined, onFault: CalendarFault): Bounds {
    const { timeZone: zone, anchor } = given ?? {}
    if (given && (zone === undefined || anchor === undefined)) checkShape(given, onFault)
    const timeZone = (zone ?? undefined) === undefined ? this.timeZone : timeZoneOf(zone)
    if (!timeZone) onFault('timeZone', () => `${show(zone)} is not ${TIME_ZONE_TEXT}`)
    return this.find(date, timeZone || this.timeZone, anchor ?? undefined, onFault)
  }

  private find(date: number, timeZone: string, anchor: unknown, onFault: CalendarFault): Bounds {
    // A number is no anchor, and must not pass for a Date's.
    const key = typeof anchor === 'object' ? (instantOf(anchor) ?? anchor) : typeof anchor === 'number' ? NaN : anchor
    const known = this.latest.get(timeZone)?.get(key)
    if (known && date >= known.startsAt && date < known.endsAt) return known

    const clean = anchor === undefined ? this.anchor : cleanAnchor(anchor)
    if (anchor !== undefined && !clean) {
      onFault('anchor', () => `${show(anchor)} is not ${ANCHOR_TEXT}`)
      return this.find(date, timeZone, undefined, onFault)
    }
    if (!known && ++this.size > MAX_CALENDARS) {
      this.latest.clear()
      this.size = 1
    }
    const bounds = boundsOf(this.period, timeZone, clean, date)
    this.latest.getOrInsert(timeZone, new Map()).set(key, bounds)
    return bounds
  }
}

/** A calendar that lacks a part may be misspelt, or be a Date or a time zone by itself. */
function checkShape(given: unknown, onFault: CalendarFault): void {
  const isPlain = Object.prototype.toString.call(given) === '[object Object]'
  if (isPlain && Object.keys(given as object).every((name) => name === 'anchor' || name === 'timeZone')) return
  onFault(
    'calendar',
    () => `it takes anchor and timeZone, and not ${show(isPlain ? Object.keys(given as object) : given)}`,
  )
}
