import { toDuration } from '../../time/duration'

/** An attempt has had its `timeout`. Its name is that of the error of `AbortSignal.timeout`. */
export class TimeoutError extends Error {
  override readonly name = 'TimeoutError'
  readonly code = 'ERR_SPILLWAY_TIMEOUT'

  constructor(
    readonly resource: string,
    readonly timeoutMs: number,
  ) {
    super(`${JSON.stringify(resource)} timed out after ${toDuration(timeoutMs)}`)
  }
}
