import { hash } from 'node:crypto'
import type { Algorithm } from './algorithm'
import type { Charge } from './charge'
import type { Pair } from './pair-lists'
import { EPSILON, roundDown } from './rounding'
import { EXPIRES_AT, type RowPage } from './row-page'

// The row outlasts its period, whose end is a date. Its list starts with a pair of the period's start and serial number.
// Each further pair is, by its first number:
//   0         credit for the next period to open
//   above 0   a share that has been announced, with the rule's limit at the time
//   below 0   the id of a credit, with the date until which it is kept
const USED = 1
const ENDS_AT = 2
const CREDIT = 3

/** A row is kept for the period that follows its own, which a change of calendar can make this many times as long. */
export const KEPT_PERIODS = 2
/** How long a row is kept whose credit awaits a period. */
export const PENDING_CREDIT_MS = 100 * 365 * 86_400_000
/** The most ids that a key keeps. */
export const MAX_CREDIT_IDS = 1_000
/** Past this many, the oldest notice is forgotten. It takes a key through many limits in one period. */
export const MAX_NOTICES = 100

/** What came of a credit. */
export type CreditResult = 'applied' | 'repeated' | 'full'

/** A credit's id as the number that is kept of it. */
export function creditIdOf(id: string): number {
  return -1 - parseInt(hash('sha256', id).slice(0, 13), 16)
}

function isOpen({ values, width }: RowPage, row: number, { period }: Charge): boolean {
  return period!.date < values[row * width + ENDS_AT]!
}

function serialOf({ lists }: RowPage, row: number): number {
  return lists.first(row) && lists.value(lists.first(row))
}

function entriesOf({ lists }: RowPage, row: number): Pair[] {
  return lists.pairsOf(row).slice(1)
}

function setEntries({ lists }: RowPage, row: number, entries: readonly Pair[]): void {
  lists.replace(row, [lists.pairsOf(row)[0] ?? [0, 0], ...entries])
}

function usedIn(page: RowPage, row: number, charge: Charge): number {
  return isOpen(page, row, charge) ? page.values[row * page.width + USED]! : 0
}

function creditIn(page: RowPage, row: number, charge: Charge): number {
  if (isOpen(page, row, charge)) return page.values[row * page.width + CREDIT]!
  return page.lists.first(row) && (entriesOf(page, row).find(([kind]) => kind === 0)?.[1] ?? 0)
}

/** One that opens after a change of calendar runs on to the boundary that is a whole period after the last one's end. */
function endOf(page: RowPage, row: number, charge: Charge): number {
  const endsAt = page.values[row * page.width + ENDS_AT]!
  if (isOpen(page, row, charge)) return endsAt
  const { bounds } = charge.period!
  return endsAt > bounds.startsAt ? bounds.nextEndsAt : bounds.endsAt
}

function keepUntil(page: RowPage, row: number, now: number, charge: Charge, endsAt: number): number {
  const keptUntil = endsAt + KEPT_PERIODS * charge.quota.windowMs
  page.values[row * page.width + EXPIRES_AT] = now + keptUntil - charge.period!.date
  return keptUntil
}

function open(page: RowPage, row: number, now: number, charge: Charge): void {
  const { values, lists } = page
  const at = row * page.width
  const { date, bounds } = charge.period!
  const endsAt = endOf(page, row, charge)
  const head: Pair = [Math.max(bounds.startsAt, values[at + ENDS_AT]!), serialOf(page, row) + 1]
  const keptUntil = keepUntil(page, row, now, charge, endsAt)
  const ids = entriesOf(page, row).filter(([kind, until]) => kind < 0 && until > date)
  values[at + CREDIT] = creditIn(page, row, charge)
  values[at + USED] = 0
  values[at + ENDS_AT] = endsAt
  lists.replace(row, [head, ...ids.map(([id, until]): Pair => [id, until === Infinity ? keptUntil : until])])
}

/** The rule's limit, and the key's credit. */
export function periodLimit(page: RowPage, row: number, charge: Charge): number {
  return charge.quota.limit + creditIn(page, row, charge)
}

/** Whether a charge is for a call that began in a period which has since been followed by another, or been reset. */
export function isOutdated({ lists }: RowPage, row: number, { period }: Charge): boolean {
  const began = period?.began
  const head = began && lists.first(row)
  if (!head) return false
  return began.endsAt <= lists.time(head) || (began.serial > 0 && began.serial < lists.value(head))
}

/** Notes the shares that a charge is the first to reach, after `report`. Says whether there are any. */
export function noteShares(page: RowPage, row: number, charge: Charge, isSpent: boolean): boolean {
  const { quota, used, limit } = charge
  const { notifyAt } = quota
  if (!notifyAt || !(isSpent || used + EPSILON >= notifyAt[0]! * limit) || !isOpen(page, row, charge)) return false
  const entries = entriesOf(page, row)
  let notices = 0
  notifyAt.forEach((share, i) => {
    const isReached = (used > 0 && used + EPSILON >= share * limit) || (share === 1 && isSpent)
    if (!isReached || entries.some(([kind, under]) => kind === share && under === quota.limit)) return
    notices |= 1 << i
    if (entries.filter(([kind]) => kind > 0).length >= MAX_NOTICES)
      entries.splice(
        entries.findIndex(([kind]) => kind > 0),
        1,
      )
    entries.push([share, quota.limit])
  })
  if (notices !== 0) setEntries(page, row, entries)
  return (charge.period!.notices = notices) !== 0
}

/**
 * Raises the limit of the open period, or else of the next to open, by the charge's cost.
 * @param id What `creditIdOf` gives, or 0.
 */
export function addCredit(page: RowPage, row: number, now: number, charge: Charge, id: number): CreditResult {
  const { values } = page
  const at = row * page.width
  const ids = entriesOf(page, row).filter(([kind, until]) => kind < 0 && until > charge.period!.date)
  if (ids.some(([known]) => known === id)) return 'repeated'
  if (id !== 0 && ids.length >= MAX_CREDIT_IDS) return 'full'
  const credit = creditIn(page, row, charge) + charge.cost
  const opened = isOpen(page, row, charge)
  if (id !== 0) ids.push([id, opened ? values[at + ENDS_AT]! + KEPT_PERIODS * charge.quota.windowMs : Infinity])
  if (opened) {
    values[at + CREDIT] = credit
    // The limit is a new one, so its shares are announced anew.
    setEntries(page, row, [...entriesOf(page, row).filter(([kind]) => kind === 0), ...ids])
  } else {
    values[at + EXPIRES_AT] = now + PENDING_CREDIT_MS
    setEntries(page, row, [...entriesOf(page, row).filter(([kind]) => kind > 0), [0, credit], ...ids])
  }
  return 'applied'
}

/** Ends the open period at once, with its credit. Ids, and credit for the next, stay. */
export function closePeriod(page: RowPage, row: number): void {
  const { values, lists } = page
  const head = lists.first(row)
  values[row * page.width + USED] = values[row * page.width + ENDS_AT] = values[row * page.width + CREDIT] = 0
  if (head !== 0) lists.set(row, head, lists.time(head), lists.value(head) + 1)
}

/** A count that opens with a key's first call, and runs to a boundary of the calendar that that call gives. */
export const calendarPeriod: Algorithm = {
  width: 4,

  delay(page: RowPage, row: number, _now: number, charge: Charge, cost: number): number {
    if (usedIn(page, row, charge) + cost <= charge.limit + EPSILON) return 0
    // The next period has none of this one's credit.
    return cost > charge.quota.limit + EPSILON ? Infinity : endOf(page, row, charge) - charge.period!.date
  },

  use(page: RowPage, row: number, now: number, charge: Charge): void {
    if (!isOpen(page, row, charge)) open(page, row, now, charge)
    page.values[row * page.width + USED]! += charge.cost
  },

  refund(page: RowPage, row: number, _now: number, { period, cost, quota }: Charge): void {
    const { values } = page
    const at = row * page.width
    if (values[at + ENDS_AT] !== period!.endsAt || serialOf(page, row) !== period!.serial) return
    values[at + USED] = Math.max(0, values[at + USED]! - cost)
    if (period!.notices === 0) return
    const withdrawn = quota.notifyAt!.filter((_, i) => period!.notices & (1 << i))
    setEntries(
      page,
      row,
      entriesOf(page, row).filter(([kind, under]) => !withdrawn.includes(kind) || under !== quota.limit),
    )
  },

  follow(page: RowPage, row: number, now: number, charge: Charge): number {
    const { values, lists } = page
    const at = row * page.width
    const { endsAt, serial, bounds } = charge.period!
    if (values[at + ENDS_AT] !== endsAt || serialOf(page, row) !== serial) {
      lists.replace(row, [[bounds.startsAt, serial]])
      keepUntil(page, row, now, charge, endsAt)
    }
    values[at + USED] = charge.used
    values[at + ENDS_AT] = endsAt
    values[at + CREDIT] = charge.limit - charge.quota.limit
    return 0
  },

  report(page: RowPage, row: number, _now: number, charge: Charge): void {
    const period = charge.period!
    period.endsAt = endOf(page, row, charge)
    period.serial = serialOf(page, row) + (isOpen(page, row, charge) ? 0 : 1)
    period.notices = 0
    charge.used = usedIn(page, row, charge)
    charge.remaining = roundDown(charge.limit - charge.used)
    charge.resetMs = period.endsAt - period.date
  },
}
