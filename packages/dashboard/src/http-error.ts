import type { ConfigIssue } from '@spillway/core'

/** A fault that is the request's, or an instance's, and whose message is safe to show. */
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
