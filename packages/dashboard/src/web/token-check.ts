import { hash, timingSafeEqual } from 'node:crypto'
import { type Clock, createLimiter, type Limiter } from '@spillway/core'
import { parseAddress } from '@spillway/core/internal'
import { HttpError } from '../http-error'
import type { RequestHead } from './exchange'

const MAX_GUESSES = 10
const MAX_KEYS = 10_000

export function unauthorized(message: string): HttpError {
  return new HttpError(401, message, { headers: { 'www-authenticate': 'Bearer realm="spillway"' } })
}

export function bearerOf({ headers }: RequestHead): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1]
}

/** Compares in constant time, and limits how many tokens each address may try. */
export class TokenCheck {
  private readonly digest: Buffer
  private readonly guesses: Limiter
  /** The same wrong token again is no new guess, so one stale client cannot lock out those that share its address. */
  private readonly repeats: Limiter

  constructor(token: string, clock: Clock) {
    this.digest = hash('sha256', token, 'buffer')
    this.guesses = createLimiter({ limit: MAX_GUESSES, window: '1m', maxKeys: MAX_KEYS, local: true, clock })
    this.repeats = createLimiter({ limit: 1, window: '1m', maxKeys: MAX_KEYS, local: true, clock })
  }

  /** Throws unless the token is right. A client that has no guesses left gets 429, even for the right token. */
  verify({ socket }: RequestHead, token: string): void {
    const client = parseAddress(socket.remoteAddress ?? '')?.key ?? ''
    if (this.guesses.takeSync(client, 0).remaining < 1) {
      const seconds = Math.max(1, Math.ceil(this.guesses.takeSync(client).retryAfterMs / 1_000))
      throw new HttpError(429, `Too many wrong tokens. Try again in ${seconds} s.`, {
        headers: { 'retry-after': String(seconds) },
      })
    }
    const digest = hash('sha256', token, 'buffer')
    if (timingSafeEqual(digest, this.digest)) return
    if (this.repeats.takeSync(`${client} ${digest.toString('base64')}`).allowed) this.guesses.takeSync(client)
    throw unauthorized('That token is wrong.')
  }
}
