/** How long a handler may go on after its client has hung up before it is taken to have ended. */
export const HANG_UP_GRACE_MS = 30_000

/** The reason with which a wait ends when its client hangs up. */
export const HUNG_UP = new Error('The client disconnected')

/** Node's, undici's and axios's codes for a connection or a stream that was closed, or a call that was cancelled. */
const CODES: ReadonlySet<unknown> = new Set([
  'ABORT_ERR',
  'ECONNABORTED',
  'ECONNRESET',
  'EPIPE',
  'ERR_CANCELED',
  'ERR_HTTP2_INVALID_STREAM',
  'ERR_STREAM_DESTROYED',
  'ERR_STREAM_PREMATURE_CLOSE',
  'ERR_STREAM_UNABLE_TO_PIPE',
  'UND_ERR_ABORTED',
])
const MAX_CAUSES = 8

/** Whether an error, or what it wraps, is of the kind that a hang-up causes. Running out of time is not. */
export function isHangUpError(error: unknown): boolean {
  let found = false
  for (let depth = 0; depth < MAX_CAUSES && typeof error === 'object' && error !== null; depth++) {
    const { name, code, cause } = error as NodeJS.ErrnoException
    if (name === 'TimeoutError') return false
    found ||= name === 'AbortError' || CODES.has(code)
    error = cause
  }
  return found
}
