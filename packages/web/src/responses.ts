import { STATUS_CODES } from 'node:http'
import { setImmediate } from 'node:timers/promises'
import type { Block } from '@spillway/core'
import { type Ending, refusalOf, type RequestListener, retryAfterSeconds } from '@spillway/core/adapter'

/** The default response to a refusal. */
export function refusalResponse(block: Block): Response {
  const { status, contentType, body } = refusalOf(block)
  const seconds = retryAfterSeconds(block)
  return new Response(body, {
    status,
    headers: { 'Content-Type': contentType, ...(seconds && { 'Retry-After': `${seconds}` }) },
  })
}

/** Problem details as in RFC 9457. */
export function problemResponse(status: number, detail: string): Response {
  const problem = { type: 'about:blank', title: STATUS_CODES[status], status, detail }
  return Response.json(problem, { status, headers: { 'Content-Type': 'application/problem+json' } })
}

/** For a request whose client has left, since a handler must give some response. */
export function hungUpResponse(): Response {
  return new Response(null, { status: 499 })
}

/** Sets headers on a response, or on a copy if its own are immutable, as those of `fetch` and of a redirect are. */
export function withHeaders(response: Response, headers: ReadonlyMap<string, string>): Response {
  const setOn = (target: Response): Response => {
    for (const [name, value] of headers) target.headers.set(name, value)
    return target
  }
  try {
    return setOn(response)
  } catch {
    // An upgrade, or a network error, cannot be copied.
    return response.status < 200 ? response : setOn(new Response(response.body, response))
  }
}

/**
 * Gives a copy of a response, and reports the end of its body. It reads a little ahead, so that a body which is no
 * stream is over before anybody reads it.
 */
export async function followBody(
  response: Response,
  signal: AbortSignal,
  listener: RequestListener,
): Promise<Response> {
  const reader = (response.body as ReadableStream<Uint8Array>).getReader()
  const ended = Promise.withResolvers<void>()
  let isOver = false
  const end = (ending: Ending): void => {
    if (isOver) return
    isOver = true
    signal.removeEventListener('abort', leave)
    if (ending === 'abandoned') listener.hangUp()
    listener.end(ending)
    ended.resolve()
  }
  const leave = (): void => end('abandoned')
  const pull = async (controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> => {
    const read = await reader.read().catch((error: unknown) => {
      end('broken')
      throw error
    })
    if (!read.done) return controller.enqueue(read.value)
    end('answered')
    controller.close()
  }
  const cancel = (reason: unknown): Promise<void> => {
    leave()
    return reader.cancel(reason)
  }

  signal.addEventListener('abort', leave)
  listener.respond()
  const copy = new Response(new ReadableStream({ pull, cancel }, { highWaterMark: 2 }), response)
  await Promise.race([ended.promise, setImmediate()])
  return copy
}
