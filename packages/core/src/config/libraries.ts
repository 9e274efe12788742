// Libraries that only some rules need. Each takes longer to load than to use, so it is loaded when it is first asked for.
/* eslint-disable @typescript-eslint/no-require-imports */
import type Bytes from 'bytes'
import type * as Cookie from 'cookie'
import type * as Levenshtein from 'fastest-levenshtein'
import type Ipaddr from 'ipaddr.js'
import type * as PathToRegexp from 'path-to-regexp'

/** Gives a function that makes a value when it is first called, and the same one from then on. */
export function onFirstUse<T>(make: () => T): () => T {
  let value: T | undefined
  return () => (value ??= make())
}

export const bytes = onFirstUse(() => require('bytes') as typeof Bytes)
export const cookie = onFirstUse(() => require('cookie') as typeof Cookie)
export const ipaddr = onFirstUse(() => require('ipaddr.js') as typeof Ipaddr)
export const levenshtein = onFirstUse(() => require('fastest-levenshtein') as typeof Levenshtein)
export const pathToRegexp = onFirstUse(() => require('path-to-regexp') as typeof PathToRegexp)
