import type { ConfigIssue } from '@spillway/core'

/** An error with an HTTP status, whose message is safe to show to the client. */
export class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly details: {
      readonly headers?: Readonly<Record<string, string>>
      /** What is wrong with some rules. */
      readonly issues?: readonly ConfigIssue[]
    } = {},
  ) {
    super(message)
  }
}
