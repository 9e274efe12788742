import type { Charge } from '../../algorithms/charge'
import type { CreditResult } from '../../algorithms/period'
import type { Quota } from '../../algorithms/quota'

/** `lazy` connects on first use. `starting` is the first attempt to connect, and `lost` any later one. */
export type ClientState = 'lazy' | 'starting' | 'ready' | 'lost' | 'closed'

/** The client of a database. It is given work only while it is `ready`. */
export interface Client {
  /** The database, as messages name it. */
  readonly name: string
  /** The `code` of the error for a database that cannot be reached in time. */
  readonly errorCode: string
  readonly state: ClientState
  /** Why it may be late just now, for the message that says so. */
  readonly delay?: string | undefined
  /** Connects a `lazy` client. */
  wake(): void
}

/** Where a backend keeps one key of one quota. */
export interface Row {
  readonly name: string
  /** Rows of one shard can be changed in one atomic step. Each shard fails and recovers by itself. */
  readonly shard: string
}

/** A charge on a row. The backend writes its answer into it, as any store would, and into these fields. */
export interface RowCharge<R extends Row = Row> extends Charge {
  readonly row: R
  /** The database's time when the cost was used. A refund gets it back, with `receipt`. */
  chargedAt: number
}

/** Decides on charges as one. Unless it `mayCommit`, it uses none. */
export interface Take<R extends Row = Row> {
  readonly kind: 'take'
  readonly charges: readonly RowCharge<R>[]
  readonly mayCommit: boolean
}

/**
 * Changes one row. The first three kinds are answered.
 * - `record`: uses the cost, whether it fits or not. In a window it counts for `forMs`.
 * - `reserve`: the same, but only if half of the limit would remain.
 * - `release`: refunds what a reservation has left, unless its row has since been lost or reset. It reports what remained before.
 * - `refund`: gives the cost back, and withdraws any notices of its period that have not been announced.
 * - `ban`: the key has earned a ban of `forMs`, unless it is banned for longer.
 * - `manual-ban`: bans it by hand, for `forMs` from now.
 * - `unban`: ends its bans of both kinds.
 * - `reset`: forgets the count or closes the period, and forgets the bans.
 */
export interface Change<R extends Row = Row> {
  readonly kind: 'record' | 'reserve' | 'release' | 'refund' | 'ban' | 'manual-ban' | 'unban' | 'reset'
  readonly charge: RowCharge<R>
  readonly forMs: number
}

/** Changes what the batch's holder has in flight on a row, keeps that between two bounds, and renews its lease. */
export interface LeaseChange<R extends Row = Row> {
  readonly kind: 'lease'
  readonly row: R
  readonly change: number
  readonly least: number
  readonly most: number
}

/** Raises the limit of a period by the charge's cost. It is answered, and the backend also writes its `result`. */
export interface Credit<R extends Row = Row> {
  readonly kind: 'credit'
  readonly charge: RowCharge<R>
  /** As `Store.credit` takes it. */
  readonly id: number
  result: CreditResult | undefined
}

/** One step of a batch. */
export type Operation<R extends Row = Row> = Take<R> | Change<R> | LeaseChange<R> | Credit<R>

/**
 * Operations on one shard, to be applied in order, at one instant, and at most once. With its changes, a backend stores
 * its `serial` and its answers under its `holder` and `lane`. A lane is used again only once the outcome is known.
 */
export interface Batch<R extends Row = Row> {
  readonly shard: string
  readonly operations: readonly Operation<R>[]
  /** Names the store that sends it, and its leases. */
  readonly holder: string
  readonly lane: number
  /** Higher than that of any earlier batch of the holder. */
  readonly serial: number
  /** How long its outcome must be remembered. */
  readonly keepMs: number
  /** How long a lease lasts from its latest change. */
  readonly leaseMs: number
  /** Whether its calls have been decided without it. A backend that has not begun it should skip it. */
  readonly missed: boolean
}

/** What instances learn of each other when one signs in. */
export interface Presence {
  /** How many have signed in lately. */
  readonly instances: number
  /** Changes whenever one signs in with news. */
  readonly token: string
}

/** What a database must do for `sharedStore`, which adds all the rest. */
export interface Backend<R extends Row = Row> {
  readonly client: Client
  rowOf(quota: Quota, key: string): R
  /**
   * Applies a batch, and writes the answers into its charges. One that was applied before only gets its answers again.
   * Resolves to false for one that was cancelled.
   * @param progress Starts the deadline again. Call it when the database has answered, but must be asked once more.
   */
  apply(batch: Batch<R>, progress: () => void): Promise<boolean>
  /**
   * Resolves to true, with the answers written, if the batch has been applied. Otherwise it writes down that it never
   * may be, and resolves to false.
   */
  cancel(batch: Batch<R>, progress: () => void): Promise<boolean>
  /**
   * A heartbeat: counts this instance as live for `PRESENCE_MS`.
   * @param hasNews Whether to change the token, which makes every instance drop its cached refusals.
   * @param warn For settings of the database that put counts at risk.
   */
  signIn(hasNews: boolean, warn: (message: string) => void): Promise<Presence>
  /** The store is done with it. */
  close?(): void
}
