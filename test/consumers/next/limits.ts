import { Spillway } from '@spillway/core'
import { rateLimit } from '@spillway/web'
import type { NextRequest } from 'next/server'

// Next.js may load a module once for each route that imports it.
const shared = globalThis as { spillway?: Spillway }
export const spillway = (shared.spillway ??= new Spillway())

export const limit = rateLimit<NextRequest>({
  name: 'api',
  spillway,
  proxies: 1,
  by: ['ip', 'body.email'],
  skip: (request) => request.nextUrl.searchParams.has('skip'),
  limits: [{ limit: 2, window: '1m' }, { concurrency: 1 }],
})
