import { type Batch, type Change, type Credit, type RowCharge, type Take, TICKS_PER_MS } from '@spillway/core/store'
import type { RedisRow } from './key-space'
import { CREDIT_RESULTS, Flag, Op, type Terms, termsOf } from './protocol'

type RedisCharge = RowCharge<RedisRow>

/** Charges that get their answers from one operation. */
interface AnswerGroup {
  readonly charges: RedisCharge[]
  /** For equal calls on one key: where the operation holds their number. Otherwise 0. */
  readonly timesAt: number
  readonly credit?: Credit<RedisRow>
}

/** A batch as the keys and arguments of the script, and its reply as answers. */
export class ScriptCall {
  readonly keys: string[]
  private readonly places = new Map<string, number>()
  private readonly terms: Terms[] = []
  private readonly ops: (number | number[])[] = []
  private readonly answerGroups: AnswerGroup[] = []
  /** For each row whose last operation more calls can join. */
  private readonly runs: (AnswerGroup | undefined)[] = []
  /** The rows that have been given their bans. */
  private withBans: Set<number> | undefined

  constructor(
    private readonly batch: Batch<RedisRow>,
    lane: string,
  ) {
    this.keys = [lane]
    for (const operation of batch.operations) {
      if (operation.kind === 'take') this.take(operation)
      else if (operation.kind === 'credit') this.credit(operation)
      else if (operation.kind !== 'lease') this.change(operation)
      else this.ops.push(Op.lease, this.use(operation.row), operation.change, operation.least, operation.most)
    }
  }

  /** The operations, and what only the less common of them need. */
  get args(): [string, string] {
    let operations = '['
    let rest = `["${this.batch.holder}",${this.batch.leaseMs}`
    for (const { operation, text } of this.terms) {
      operations += `${operation},`
      rest += `,${text}`
    }
    return [operations + JSON.stringify(this.ops).slice(1), `${rest}]`]
  }

  /** Writes the answers into the charges. */
  read(reply: readonly unknown[]): void {
    let at = 1
    for (const { charges, credit } of this.answerGroups) {
      for (let i = 0; i < charges.length;) {
        const answerAt = at
        const calls = Math.floor(Number(reply[at]) / Flag.call)
        for (let later = calls - 1; later >= 0; later--) at = readAnswer(reply, answerAt, charges[i++]!, later)
        if (!(calls >= 1)) throw new Error('Redis gave a reply that cannot be read')
      }
      if (credit) credit.result = CREDIT_RESULTS[Number(reply[at++])]
    }
  }

  private take({ charges, mayCommit }: Take<RedisRow>): void {
    if (charges.length === 1 && mayCommit && !charges[0]!.period) return this.takeOne(charges[0]!)
    const { ops } = this
    // A row that is new to the batch adds operations, which must come first.
    for (const { row } of charges) this.use(row)
    ops.push(Op.takeAll, Number(mayCommit), charges.length)
    for (const charge of charges) ops.push(this.places.get(charge.row.name)!, this.termsOf(charge), costOf(charge))
    this.answerGroups.push({ charges: [...charges], timesAt: 0 })
  }

  private takeOne(charge: RedisCharge): void {
    const { ops } = this
    const row = this.placeOf(charge.row)
    const terms = this.termsOf(charge)
    const run = this.runs[row]
    if (run && ops[run.timesAt - 2] === terms && ops[run.timesAt - 1] === charge.cost) {
      ops[run.timesAt] = run.charges.push(charge)
      return
    }
    const timesAt = ops.push(Op.take, row, terms, charge.cost, 1) - 1
    this.answerGroups.push((this.runs[row] = { charges: [charge], timesAt }))
  }

  private change({ kind, charge, forMs }: Change<RedisRow>): void {
    const { ops } = this
    const row = this.use(charge.row)
    const { algorithm, banStepsMs, banForMs } = charge.quota
    if (kind === 'ban') return void ops.push(Op.ban, row, forMs, banStepsMs ? banForMs : 0)
    if (kind === 'manual-ban' || kind === 'unban') return void ops.push(Op.manualBan, row, kind === 'unban' ? 0 : forMs)
    if (kind === 'reset' && algorithm === 'period') return void ops.push(Op.closePeriod, row)
    if (kind === 'reset') return void ops.push(Op.reset, row, Op.reset, this.placeOfKey(charge.row.v1Name))
    ops.push(Op[kind], row, this.termsOf(charge), costOf(charge, kind === 'refund' ? charge.period : undefined))
    if (kind === 'record' || kind === 'reserve') ops.push(Math.ceil(forMs * TICKS_PER_MS) / TICKS_PER_MS)
    else ops.push(charge.limit, charge.chargedAt, charge.receipt)
    if (kind !== 'refund') this.answerGroups.push({ charges: [charge], timesAt: 0 })
  }

  private credit(credit: Credit<RedisRow>): void {
    const { charge, id } = credit
    this.ops.push(Op.credit, this.use(charge.row), this.termsOf(charge), costOf(charge), id)
    this.answerGroups.push({ charges: [charge], timesAt: 0, credit })
  }

  /** Later calls cannot join a run that came before this operation on the row. */
  private use(row: RedisRow): number {
    const place = this.placeOf(row)
    this.runs[place] = undefined
    return place
  }

  private placeOf({ name, banName, v1Name, written }: RedisRow): number {
    const known = this.places.get(name)
    const place = known ?? this.placeOfKey(name)
    if (known === undefined && !written) this.ops.push(Op.inherit, place, this.placeOfKey(v1Name))
    if (banName && !this.withBans?.has(place)) {
      ;(this.withBans ??= new Set()).add(place)
      this.ops.push(Op.useBans, place, this.placeOfKey(banName))
    }
    return place
  }

  private placeOfKey(name: string): number {
    let place = this.places.get(name)
    if (place === undefined) this.places.set(name, (place = this.keys.push(name)))
    return place
  }

  private termsOf(charge: RedisCharge): number {
    const terms = termsOf(charge)
    return this.terms.findIndex(({ text }) => text === terms.text) + 1 || this.terms.push(terms)
  }
}

function costOf({ cost, period }: RedisCharge, began = period?.began): number | number[] {
  if (!period) return cost
  const { startsAt, endsAt, nextEndsAt } = period.bounds
  return [cost, period.date, startsAt, endsAt, nextEndsAt, began?.endsAt ?? 0, began?.serial ?? 0, period.notices]
}

/** Reads an answer that is also that of `later` calls after this one, and gives the place of the next. */
function readAnswer(reply: readonly unknown[], at: number, charge: RedisCharge, later: number): number {
  const flags = Number(reply[at++])
  charge.allowed = (flags & Flag.refused) === 0
  charge.held = (flags & Flag.held) !== 0
  charge.remaining = Number(reply[at++]) + (charge.held ? later * charge.cost : 0)
  charge.resetMs = Number(reply[at++])
  charge.retryAfterMs = charge.allowed ? 0 : Number(reply[at++])
  charge.chargedAt = Number(reply[0]) / TICKS_PER_MS
  charge.receipt = flags & Flag.receipt ? Number(reply[at++]) / TICKS_PER_MS : 0
  charge.waitMs = flags & Flag.waits ? Number(reply[at++]) : 0
  charge.limit = flags & Flag.otherLimit ? Number(reply[at++]) : charge.quota.limit
  charge.used = flags & Flag.used ? Number(reply[at++]) - (charge.held ? later * charge.cost : 0) : -1
  if (charge.period) {
    charge.period.endsAt = Number(reply[at++])
    charge.period.serial = Number(reply[at++])
    charge.period.notices = Number(reply[at++])
  }
  charge.banned = (flags & Flag.banned) !== 0
  charge.unavailable = false
  charge.row.written ||= charge.held
  return at
}
