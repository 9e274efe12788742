import { hash, randomBytes } from 'node:crypto'
import type { Clock } from '@spillway/core'
import { parse, serialize } from 'cookie'
import { HttpError } from '../http-error'
import type { RequestHead } from './exchange'
import { bearerOf, TokenCheck, unauthorized } from './token-check'

const SESSION_SECONDS = 12 * 3_600
const MAX_SESSIONS = 1_000

/** Cookies ignore ports, so two dashboards on one host need two names. */
function cookieName({ headers }: RequestHead): string {
  return `spillway-session-${hash('sha256', headers.host ?? '').slice(0, 8)}`
}

/** With no `Path`, a browser keeps it to the `api` folder that set it, wherever the dashboard is mounted. */
function cookie(request: RequestHead, value: string, maxAge: number): string {
  const secure = request.headers.origin?.startsWith('https:')
  return serialize(cookieName(request), value, { maxAge, httpOnly: true, sameSite: 'strict', secure })
}

function sessionOf(request: RequestHead): string {
  return hash('sha256', parse(request.headers.cookie ?? '')[cookieName(request)] ?? '')
}

/** Decides who may use the API: whoever sends the token, or has signed in with it. */
export class SessionAuth {
  private readonly token: TokenCheck
  /** When each ends, by the digest of its cookie. Oldest first. */
  private readonly sessions = new Map<string, number>()

  constructor(
    token: string,
    private readonly clock: Clock,
  ) {
    this.token = new TokenCheck(token, clock)
  }

  /** The app's own CORS settings may grant any preflight, so this goes by the headers in which a browser names the origin. */
  refuseOtherSites({ headers }: RequestHead): void {
    const site = headers['sec-fetch-site']
    const { origin } = headers
    const isOwn = site
      ? site === 'same-origin' || site === 'none'
      : origin === undefined || (URL.canParse(origin) && new URL(origin).host === headers.host)
    if (!isOwn) throw new HttpError(403, 'Requests from other sites are refused.')
  }

  authenticate(request: RequestHead): void {
    if ((this.sessions.get(sessionOf(request)) ?? -Infinity) > this.clock.now()) return
    const token = bearerOf(request)
    if (token === undefined) throw unauthorized('Sign in, or send the token as Authorization: Bearer.')
    this.token.verify(request, token)
  }

  /** Gives the `Set-Cookie` header of a new session. */
  signIn(request: RequestHead, token: string): string {
    this.token.verify(request, token)
    const id = randomBytes(32).toString('base64url')
    this.sessions.set(hash('sha256', id), this.clock.now() + SESSION_SECONDS * 1_000)
    if (this.sessions.size > MAX_SESSIONS) this.sessions.delete(this.sessions.keys().next().value!)
    return cookie(request, id, SESSION_SECONDS)
  }

  signOut(request: RequestHead): string {
    this.sessions.delete(sessionOf(request))
    return cookie(request, '', 0)
  }
}
