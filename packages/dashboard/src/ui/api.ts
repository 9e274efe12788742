import type { Problem } from '../api-types'

const DEADLINE_MS = 15_000
/** An app's own JSON parser leaves this type alone, and so does not hold a rule set to its size limit. */
const BODY_TYPE = 'application/vnd.spillway+json'
const SIGNED_OUT = 'signed-out'
const events = new EventTarget()

/** Its status is 0 when no answer came. */
export class ApiError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.detail)
  }
}

export type Query = Readonly<Record<string, string | undefined>>

export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => entry[1] !== undefined)
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path
}

export function onSignedOut(listener: () => void): () => void {
  events.addEventListener(SIGNED_OUT, listener)
  return () => events.removeEventListener(SIGNED_OUT, listener)
}

/** Rejects with an `ApiError`. */
export async function call<T>(method: string, path: string, body?: unknown): Promise<T> {
  let response: Response
  let answer: unknown
  try {
    response = await fetch(`api/${path}`, {
      method,
      headers: body === undefined ? {} : { 'content-type': BODY_TYPE },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(DEADLINE_MS),
    })
    answer = await response.json()
  } catch {
    throw new ApiError({ status: 0, detail: 'The dashboard does not answer.' })
  }
  if (response.ok) return answer as T
  if (response.status === 401) events.dispatchEvent(new Event(SIGNED_OUT))
  const { detail = `The server answered ${response.status}.`, issues } = answer as Partial<Problem>
  throw new ApiError({ status: response.status, detail, issues })
}
