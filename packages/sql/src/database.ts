import type { Client, ReadRow, RowWrite } from '@spillway/core/store'

/** Reads some rows and changes them, as one atomic step. */
export interface Transaction {
  readonly names: ReadonlySet<string>
  /** Whether anybody still waits for it. If not, it is not begun, nor tried again. */
  isWanted(): boolean
  /**
   * Works out what to write, of the rows that it names. It is run again whenever those turn out to have changed.
   * @param time The database's, in milliseconds of Unix time.
   */
  run(read: ReadRow, time: number): readonly RowWrite[]
  /** The database has answered, and must be asked once more. */
  progress(): void
}

/** A table of rows that expire. It is given at most two jobs at a time. */
export interface Database extends Client {
  /** Whether a transaction that has failed may have been committed all the same. */
  readonly losesReplies: boolean
  /** Resolves to whether its last run was committed. */
  transact(transaction: Transaction): Promise<boolean>
  /** Removes up to that many expired rows, and gives their number. */
  removeExpired(limit: number): Promise<number>
  close(): void
}

/** An error of the driver's as the store reports it, with advice if there is any. */
export function unavailable({ name, errorCode }: Client, cause: unknown, advice?: string): Error {
  // A connection that is refused at several addresses has a code, and no message.
  const { message, code } = cause as NodeJS.ErrnoException
  if (code?.startsWith('ERR_SPILLWAY')) return cause as Error
  const text = `${name} cannot be used: ${message || code}${advice ? `. ${advice}` : ''}`
  return Object.assign(new Error(text, { cause }), { code: errorCode })
}
