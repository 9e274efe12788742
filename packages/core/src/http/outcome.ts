import type { CallContext } from '../engine/call-context'
import type { Blame } from '../slots/call'
import type { HttpAdapter, RequestAdapter } from './request-adapter'

// How a request is judged, for rules that count failures, when the user has given no `failed`.

const REDIRECT_WARNING =
  'a limit counts failures, and a request was redirected without setting a user, so it keeps its ' +
  'charge. Give the option failed, to say what a failure is. [WARN_SPILLWAY_REDIRECT_UNCLEAR]'

/** The user of a request whose session may yet be restored. */
const NOT_YET_KNOWN = Symbol('not yet known')

/** Whether a redirect could be the answer to a wrong password. */
function mayRedirectFailure(adapter: HttpAdapter, { charges }: CallContext): boolean {
  const countsFailures = charges.some(
    ({ rule: { definition } }) => 'count' in definition && definition.count === 'failures',
  )
  return countsFailures && !/^(GET|HEAD)$/.test(adapter.method())
}

/** Remembers who the user of an admitted request is, where its end may have to be judged by that. */
export function noteUser(adapter: RequestAdapter, call: CallContext): void {
  if (adapter.kind !== 'http' || !mayRedirectFailure(adapter, call)) return
  const note = (): void => void (call.user = adapter.user())
  if (adapter.user() || adapter.header('cookie') === undefined || adapter.isRouted?.()) return note()
  // A user that a session restores is no sign of a right password.
  call.user = NOT_YET_KNOWN
  adapter.onRoute?.(note)
}

/** Whose doing a status is. */
export function blameFor(
  status: number,
  adapter: RequestAdapter,
  call: CallContext,
  warn: (message: string) => void,
): Blame {
  if (status >= 502 && status <= 504) return 'service'
  // A wrong password may have been thrown.
  if (status >= 500) return 'unclear'
  const redirects = status >= 300 && status < 400 && status !== 304
  if (!redirects || adapter.kind !== 'http' || !mayRedirectFailure(adapter, call)) return 'client'
  const user = adapter.user()
  if (user && call.user !== NOT_YET_KNOWN && user !== call.user) return 'client'
  warn(REDIRECT_WARNING)
  return 'unclear'
}
