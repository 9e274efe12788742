import type { Bounds } from '../time/calendar'

/** One period of one key. */
export interface PeriodId {
  /** A date. */
  readonly endsAt: number
  /** It rises with each period that is opened or reset. 0 where that is not known. */
  readonly serial: number
}

/** The shares of a quota's `notifyAt` that a call has reached, one bit for each, and the count that reached them. */
export type NoticeListener = (notices: number, used: number, limit: number, endsAt: number) => void

/**
 * What a charge on a period asks and is answered besides. Periods go by the date of the caller, and never back: a call
 * whose clock is behind is charged to the period that is open.
 */
export class PeriodCall implements PeriodId {
  endsAt = 0
  serial = 0
  /** The shares that it is the first to reach. */
  notices = 0

  constructor(
    /** When the call began. */
    readonly date: number,
    /** The period that holds that date in the caller's calendar. It counts only if the call opens one. */
    readonly bounds: Bounds,
    readonly listener?: NoticeListener,
    /** For a call that was admitted earlier: its period. If that is over, nothing is charged. */
    readonly began?: PeriodId,
  ) {}

  /** The same question, with no answer yet. */
  copy(): PeriodCall {
    return new PeriodCall(this.date, this.bounds, this.listener, this.began)
  }

  /** For a count that is only a copy, and so must announce nothing. */
  silent(): PeriodCall {
    return new PeriodCall(this.date, this.bounds, undefined, this.began)
  }

  /** For more cost in the period that it was answered with. */
  sequel(): PeriodCall {
    return new PeriodCall(this.date, this.bounds, this.listener, { endsAt: this.endsAt, serial: this.serial })
  }

  /** Call this once the answer is stored. */
  announce(used: number, limit: number): void {
    if (this.notices !== 0) this.listener?.(this.notices, used, limit, this.endsAt)
    this.notices = 0
  }
}
