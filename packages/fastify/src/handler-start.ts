import { subscribe, unsubscribe } from 'node:diagnostics_channel'

/** Fastify does more for every request while this has a subscriber, so it has one only while some request is awaited. */
const CHANNEL = 'tracing:fastify.request.handler:start'

const awaited = new Map<object, (() => void)[]>()

function forget(request: object): void {
  if (awaited.delete(request) && awaited.size === 0) unsubscribe(CHANNEL, hear)
}

function hear(message: unknown): void {
  const { request } = message as { readonly request: object }
  for (const listener of awaited.get(request) ?? []) listener()
  forget(request)
}

/** Calls back when a request has passed all its hooks, and its handler is about to run. Returns what ends the wait. */
export function onHandlerStart(request: object, listener: () => void): () => void {
  if (awaited.size === 0) subscribe(CHANNEL, hear)
  awaited.getOrInsert(request, []).push(listener)
  return () => forget(request)
}
