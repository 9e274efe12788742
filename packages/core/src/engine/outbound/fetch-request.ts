import { cancelBody } from './follow-body'

const IDEMPOTENT_METHOD = /^(GET|HEAD|OPTIONS|TRACE|PUT|DELETE)$/i

/** The first argument of `fetch`. */
export type FetchInput = string | URL | Request

/** A request does not tell whether its body came from a stream, except that `no-cors` takes no such body. */
function isStreamed(request: Request): boolean {
  const copy = request.clone()
  try {
    cancelBody(new Request(copy, { method: 'POST', mode: 'no-cors' }))
    return false
  } catch {
    cancelBody(copy)
    return true
  }
}

/** The arguments of one call of `fetch`. They are passed on as they are, since a `Request` made of them is slow to make. */
export class FetchRequest {
  /** False if its body is a stream. */
  readonly canResend: boolean
  private readonly given: Request | undefined

  constructor(
    private readonly input: FetchInput,
    private readonly init: RequestInit,
  ) {
    this.given = input instanceof Request ? input : undefined
    const { body } = init
    this.canResend = body ? !(Symbol.asyncIterator in Object(body)) : !(this.given?.body && isStreamed(this.given))
  }

  get signal(): AbortSignal | undefined {
    return (this.init.signal === undefined ? this.given?.signal : this.init.signal) ?? undefined
  }

  get isIdempotent(): boolean {
    return IDEMPOTENT_METHOD.test(this.method) || this.headers.has('idempotency-key')
  }

  private get method(): string {
    return this.init.method ?? this.given?.method ?? 'GET'
  }

  private get headers(): Headers {
    return new Headers(this.init.headers ?? this.given?.headers)
  }

  /** A copy for the user's callbacks. It lacks a body that is a stream. */
  copy(): Request {
    if (this.canResend) return new Request(this.source(), { ...this.init, signal: null })
    return new Request(this.given?.url ?? this.input, { method: this.method, headers: this.headers })
  }

  /** Whether an error is the one that these arguments give by themselves, as a bad URL or header does. */
  isCauseOf(error: unknown): boolean {
    try {
      cancelBody(this.copy())
      return false
    } catch (own) {
      return (own as Error).message === (error as Error | undefined)?.message
    }
  }

  send(fetch: typeof globalThis.fetch, signal: AbortSignal): Promise<Response> {
    return fetch(this.source(), { ...this.init, signal })
  }

  private source(): FetchInput {
    return this.given?.body && this.canResend ? this.given.clone() : this.input
  }
}
