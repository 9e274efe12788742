/**
 * What a user's callback threw, fit for a framework's error path. Express takes `undefined` and `'route'` for leave to
 * go on, and Koa never answers a request that failed with `undefined`.
 */
export function toError(thrown: unknown): Error {
  if (typeof thrown === 'object' && thrown !== null) return thrown as Error
  return new Error(`A callback given to Spillway threw ${String(thrown)}`)
}
