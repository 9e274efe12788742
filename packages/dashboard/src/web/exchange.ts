import type { IncomingHttpHeaders, ServerResponse } from 'node:http'
import { readBody as readBytes } from '@spillway/core/internal'
import * as v from 'valibot'
import { HttpError } from '../http-error'

/** JSON, or a type built on it. No form on another site can send one. */
const JSON_TYPE = /^application\/([\w.-]+\+)?json\s*(;|$)/i

/** What is read of a request's head. Node's own request is one. */
export interface RequestHead {
  readonly method?: string | undefined
  readonly headers: IncomingHttpHeaders
  readonly socket: { readonly remoteAddress?: string | undefined }
}

/** A request to the dashboard, whatever framework it came through. */
export interface PageRequest {
  readonly request: RequestHead
  /** Below the dashboard's own path. */
  readonly path: string
  readonly query: URLSearchParams
  /** As the client wrote it. */
  readonly fullPath: string
  /** Whether the framework may redirect a path that ends in a slash to one that does not, as Next.js does. */
  readonly losesFinalSlash?: boolean
  /** The body, unless something has read it. */
  readonly chunks: AsyncIterable<Uint8Array> | undefined
  /** What an earlier body parser made of the body. */
  readonly parsedBody?: unknown
}

export interface PageResponse {
  readonly status: number
  readonly headers: Readonly<Record<string, string>>
  readonly body: string
}

/** Splits a request's target, which may be any text. */
export function splitTarget(target = '/'): { path: string; query: URLSearchParams } {
  const [path = '', ...rest] = target.split('?')
  return { path, query: new URLSearchParams(rest.join('?')) }
}

export function json(value: unknown, status = 200, headers: PageResponse['headers'] = {}): PageResponse {
  return { status, headers: { 'content-type': 'application/json', ...headers }, body: JSON.stringify(value) }
}

export function send(response: ServerResponse, { status, headers, body }: PageResponse): void {
  if (response.headersSent) return
  response.writeHead(status, { ...headers, 'content-length': Buffer.byteLength(body) }).end(body)
}

async function readJson({ request, chunks, parsedBody }: PageRequest, maxBytes: number): Promise<unknown> {
  const tooLarge = new HttpError(413, `The body is larger than ${maxBytes} bytes.`, {
    headers: { connection: 'close' },
  })
  if (!JSON_TYPE.test(request.headers['content-type'] ?? '')) throw new HttpError(415, 'Send application/json.')
  if (Number(request.headers['content-length']) > maxBytes) throw tooLarge
  try {
    const body = chunks ? await readBytes(chunks, maxBytes) : parsedBody
    if (chunks && !body) throw tooLarge
    const text = typeof body === 'string' || Buffer.isBuffer(body) ? body.toString() : JSON.stringify(body)
    if (Buffer.byteLength(text) <= maxBytes) return JSON.parse(text)
  } catch (error) {
    if (error !== tooLarge) throw new HttpError(400, 'The body is not JSON.')
  }
  throw tooLarge
}

/** The JSON body, if it fits a schema. An error names the field and never quotes it. */
export async function readBody<T>(
  incoming: PageRequest,
  schema: v.GenericSchema<unknown, T>,
  maxBytes: number,
): Promise<T> {
  const result = v.safeParse(schema, await readJson(incoming, maxBytes), { abortEarly: true })
  if (result.success) return result.output
  const name = v.getDotPath(result.issues[0])?.slice(0, 80)
  throw new HttpError(
    400,
    name ? `The body's field ${name} is missing or wrong.` : 'The body lacks a field that it needs.',
  )
}
