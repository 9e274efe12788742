import type { Clock } from '../../time/clock'

/** A body is read this far ahead, so that a usual one arrives whether or not anybody reads it. */
const READ_AHEAD_BYTES = 1_048_576
/** A body that is left unread for this long is no longer waited for. */
const UNREAD_MS = 1_000

/** `fetch` closes the connection of a body that is collected unread, but not once the body has a reader. */
const dropped = new FinalizationRegistry<ReadableStreamDefaultReader>((reader) => void reader.cancel().catch(ignore))

function ignore(): void {
  // A body that has failed cannot be cancelled, and need not be.
}

/** Frees the connection of a response that nobody will read. */
export function cancelBody({ body }: Pick<Response, 'body'>): void {
  body?.cancel().catch(ignore)
}

/** The constructor of a response cannot be given these, so neither would its clones have them. */
function describedAs({ url, redirected, type }: Response, copy: Response): Response {
  const clone = (): Response => describedAs(copy, Response.prototype.clone.call(copy))
  return Object.defineProperties(copy, {
    url: { value: url },
    redirected: { value: redirected },
    type: { value: type },
    clone: { value: clone },
  })
}

/** A response whose body is followed. */
export interface Followed {
  readonly response: Response
  /** Resolves when the body has arrived, failed, been cancelled or been left unread. */
  readonly ended?: Promise<void>
  /** Unlike a clone, it does not keep the body coming once that of `response` is cancelled. */
  readonly copy: Response | undefined
}

/** Gives a response that stands for the given one. */
export function followBody(response: Response, clock: Clock, isCopied: boolean): Followed {
  // The constructor of a response takes no other status.
  if (!response.body || response.status > 599) return { response, copy: isCopied ? response.clone() : undefined }
  const reader = (response.body as ReadableStream<Uint8Array>).getReader()
  const { promise, resolve } = Promise.withResolvers<void>()
  let queue: ReadableStreamDefaultController<Uint8Array>
  let copyQueue: typeof queue | undefined
  let arrivedBytes = 0

  const checkIn = (readBefore: number): (() => void) =>
    clock.schedule(UNREAD_MS, () => check(readBefore), { background: true })
  const check = (readBefore: number): void => {
    const waitingBytes = READ_AHEAD_BYTES - (queue.desiredSize ?? 0)
    const readBytes = arrivedBytes - waitingBytes
    if (!body.locked || (waitingBytes > 0 && readBytes === readBefore)) resolve()
    else stop = checkIn(readBytes)
  }
  const end = (error?: unknown): void => {
    stop()
    resolve()
    if (error) copyQueue?.error(error)
    else copyQueue?.close()
    copyQueue = undefined
  }

  let stop = checkIn(0)
  const body = new ReadableStream<Uint8Array>(
    {
      start: (controller) => void (queue = controller),
      async pull(): Promise<void> {
        const chunk = await reader.read().catch((error: unknown) => {
          end(error)
          throw error
        })
        if (chunk.done) return (end(), queue.close())
        arrivedBytes += chunk.value.length
        queue.enqueue(chunk.value)
        copyQueue?.enqueue(chunk.value)
      },
      cancel: (reason) => (end(new DOMException('The body was cancelled', 'AbortError')), reader.cancel(reason)),
    },
    new ByteLengthQueuingStrategy({ highWaterMark: READ_AHEAD_BYTES }),
  )
  dropped.register(body, reader)
  const responseWith = (stream: ReadableStream<Uint8Array>): Response =>
    describedAs(response, new Response(stream, response))
  const copied =
    isCopied &&
    new ReadableStream<Uint8Array>({
      start: (controller) => void (copyQueue = controller),
      cancel: () => (copyQueue = undefined),
    })
  return { response: responseWith(body), ended: promise, copy: copied ? responseWith(copied) : undefined }
}
