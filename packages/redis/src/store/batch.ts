import type { Claim } from './claim'
import { Flag, Op, TICKS_PER_MS } from './protocol'

/** Hears whether Redis carried out an operation. */
export type Done = (succeeded: boolean) => void

/** Hears whether Redis answered some claims, and a time before it did. */
export type Answered = (succeeded: boolean, claims: readonly Claim[], askedAt: number) => void

/** Redis serves nobody else while a script runs. Batches this small also let it work on one while Node fills the next. */
const MAX_OPERATIONS = 32
const MAX_CALLS = 64

/** Equal calls on one key, sent as one operation. */
interface Run {
  readonly claims: Claim[]
  /** Where the operation holds their number. */
  readonly timesAt: number
}

/** The operations of one script call, in the order in which they were asked for. */
export class Batch {
  /** The first is where the reply is kept, and is named when the batch is sent. */
  readonly keys: string[] = ['']
  /** The work that it is for Redis. */
  weight = 0
  private readonly rows = new Map<string, number>()
  private readonly terms: string[] = []
  private readonly ops: number[] = []
  /** For each operation that has an answer. */
  private readonly questions: (Run | readonly Claim[])[] = []
  /** For each row whose last operation more calls can join. */
  private readonly runs: (Run | undefined)[] = []
  private readonly listeners: Answered[] = []
  /** What each listener asked about. */
  private readonly subjects: (readonly Claim[])[] = []
  private resolve!: () => void
  /** Resolves once every listener has heard. All its calls wait on this one promise. */
  readonly finished = new Promise<void>((resolve) => (this.resolve = resolve))

  constructor(
    readonly tag: string,
    private readonly openedAt: number,
  ) {}

  get full(): boolean {
    return this.weight >= MAX_OPERATIONS || this.listeners.length >= MAX_CALLS
  }

  /** Decides on claims as one. Unless it `mayCommit`, it uses none. */
  take(claims: readonly Claim[], mayCommit: boolean, answered: Answered): void {
    this.listen(answered, claims)
    if (claims.length === 1 && mayCommit) return this.takeOne(claims[0]!)
    this.ops.push(Op.takeAll, Number(mayCommit), claims.length)
    for (const claim of claims) this.ops.push(this.use(this.rowOf(claim.name)), this.termsOf(claim))
    this.questions.push(claims)
  }

  refund(claim: Claim, done: Done): void {
    const { limit, receipt } = claim.charge
    this.ops.push(Op.refund, this.use(this.rowOf(claim.name)), this.termsOf(claim), limit, claim.chargedAt, receipt)
    this.listen(done, [])
  }

  /** Changes this holder's lease, keeps it between two bounds, and renews it. */
  lease(name: string, change: number, least: number, most: number, done: Done): void {
    this.ops.push(Op.lease, this.use(this.rowOf(name)), change, least, most)
    this.listen(done, [])
  }

  reset(name: string, done: Done): void {
    this.ops.push(Op.reset, this.use(this.rowOf(name)))
    this.listen(done, [])
  }

  toJson(holder: string, leaseMs: number): string {
    return `["${holder}",${leaseMs},[${this.terms.join()}],${JSON.stringify(this.ops)}]`
  }

  /** Writes the answers into the charges. */
  read(reply: readonly unknown[]): void {
    let at = 1
    for (const question of this.questions) {
      if (!('timesAt' in question)) {
        for (const claim of question) at = readAnswer(reply, at, claim, 0)
        continue
      }
      for (let i = 0; i < question.claims.length;) {
        const count = Math.floor(Number(reply[at]) / Flag.call)
        const answerAt = at
        for (let later = count - 1; later >= 0; later--) at = readAnswer(reply, answerAt, question.claims[i++]!, later)
      }
    }
  }

  finish(succeeded: boolean): void {
    this.listeners.forEach((listener, i) => listener(succeeded, this.subjects[i]!, this.openedAt))
    this.resolve()
  }

  private listen(listener: Answered, claims: readonly Claim[]): void {
    this.listeners.push(listener)
    this.subjects.push(claims)
  }

  private takeOne(claim: Claim): void {
    const row = this.rowOf(claim.name)
    const run = this.runs[row]
    if (run?.claims[0]!.terms === claim.terms) {
      this.ops[run.timesAt] = run.claims.push(claim)
      return
    }
    const timesAt = this.ops.length + 1
    this.ops.push(Op.take, 1, this.use(row), this.termsOf(claim))
    this.questions.push((this.runs[row] = { claims: [claim], timesAt }))
  }

  private rowOf(name: string): number {
    let row = this.rows.get(name)
    if (row === undefined) this.rows.set(name, (row = this.keys.push(name)))
    return row
  }

  /** Counts an operation on a row. Later calls cannot join a run that came before it. */
  private use(row: number): number {
    this.weight++
    this.runs[row] = undefined
    return row
  }

  private termsOf({ terms }: Claim): number {
    return this.terms.indexOf(terms) + 1 || this.terms.push(terms)
  }
}

/** Reads an answer that is also that of `later` calls after this one, and gives the place of the next. */
function readAnswer(reply: readonly unknown[], at: number, claim: Claim, later: number): number {
  const { charge } = claim
  const flags = Number(reply[at++])
  charge.allowed = (flags & Flag.refused) === 0
  charge.held = claim.shared = (flags & Flag.held) !== 0
  charge.remaining = Number(reply[at++]) + (charge.held ? later * charge.cost : 0)
  charge.resetMs = Number(reply[at++])
  charge.retryAfterMs = charge.allowed ? 0 : Number(reply[at++])
  claim.chargedAt = Number(reply[0]) / TICKS_PER_MS
  charge.receipt = flags & Flag.receipt ? Number(reply[at++]) / TICKS_PER_MS : 0
  charge.waitMs = flags & Flag.waits ? Number(reply[at++]) : 0
  charge.limit = flags & Flag.warming ? Number(reply[at++]) : charge.quota.limit
  claim.banned = (flags & Flag.banned) !== 0
  return at
}
