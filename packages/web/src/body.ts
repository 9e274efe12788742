import { readBody } from '@spillway/core/adapter'
import { problemResponse } from './responses'

const FORM = /^\s*(application\/x-www-form-urlencoded|multipart\/form-data)/i

export const BODY_USED = 'A limit counts by body.*, but the body has been read. Put the limit before whatever reads it.'

/** A body that rules count by is too large to read, or has broken off. */
export class BodyError extends Error {
  constructor(
    readonly status: 400 | 413,
    message: string,
  ) {
    super(message)
  }

  /** Its answer. Hono's error handler looks for this method. */
  getResponse(): Response {
    return problemResponse(this.status, this.message)
  }
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

function jsonIn(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes))
  } catch {
    return undefined
  }
}

/** A handler may call `json()` whatever the type says. So a form that is JSON too has the values of both. */
async function parse(bytes: Uint8Array<ArrayBuffer>, type: string): Promise<unknown> {
  const json = jsonIn(bytes)
  const form =
    FORM.test(type) &&
    (await new Response(bytes, { headers: { 'content-type': type } }).formData().catch(() => undefined))
  if (!form) return json
  const values = Object.assign(Object.create(null), isObject(json) ? json : undefined) as Record<string, unknown>
  const texts = Iterator.from(form).filter(([name, value]) => typeof value === 'string' && !isObject(values[name]))
  for (const [name, entries] of Map.groupBy(texts, ([name]) => name)) {
    const all = [values[name] ?? [], entries.map(([, value]) => value)].flat()
    values[name] = all.length === 1 ? all[0] : all
  }
  return values
}

/**
 * The values in a request's body, as JSON or as a form. Rejects with a `BodyError`.
 * @param clone Gives a copy of the body, so that the handler can still read it.
 */
export async function bodyOf(headers: Headers, clone: () => Promise<Body>, maxBytes: number): Promise<unknown> {
  const tooLarge = (): BodyError => new BodyError(413, `The body is larger than ${maxBytes} bytes.`)
  if (Number(headers.get('content-length')) > maxBytes) throw tooLarge()
  const { body } = await clone()
  if (!body) return undefined
  // Cancelling a clone does not settle until the original is done with too.
  const bytes = await readBody(body.values({ preventCancel: true }), maxBytes).catch(() => {
    throw new BodyError(400, 'The body is incomplete.')
  })
  if (bytes) return parse(bytes, headers.get('content-type') ?? '')
  body.cancel().catch(() => undefined)
  throw tooLarge()
}

/** A request, or a copy of its body. */
export type Body = Pick<Request, 'body'>
