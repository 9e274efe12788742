/** One request, as a log records it. */
export interface LoggedRequest {
  /** When it arrived, in Unix time. */
  readonly timeMs: number
  /** NaN if the log does not say. */
  readonly durationMs: number
  /** `NO_STATUS` if the log has none. */
  readonly status: number
  readonly method: string
  /** The path and the query. */
  readonly target: string
  /** Of the connection. This and the next two are empty if the log does not have them. */
  readonly address: string
  readonly forwardedFor: string
  /** `Details` as JSON, which is parsed only if a rule reads it. */
  readonly details: string
}

/** The other values of a request that rules read, by names such as `header.x-api-key`, `user.id` and `plan`. */
export type Details = Readonly<Record<string, string | undefined>>

/** Why a line gives no request. It follows the words "lines that". */
export type SkipReason =
  'are in no known format, or cut short' | 'have no HTTP request' | 'have no valid time' | 'are longer than 1 MiB'

/** Reads the lines of one format. */
export interface LogFormat {
  /** Whether `--field` can give the source of a field. */
  supports(field: string): boolean
  /** Gives nothing for a line of another format. */
  parse(line: string): LoggedRequest | SkipReason | undefined
}

export const NO_STATUS = 0
export const FORWARDED_FOR = 'header.x-forwarded-for'

/** What servers write for a value that is missing, or that they hide. */
const PLACEHOLDERS = ['-', 'REDACTED', '[Redacted]', '[REDACTED]']

/** A logged value as text, which is empty if there is no value. */
export function textOf(value: unknown): string {
  if (typeof value === 'string') return PLACEHOLDERS.includes(value) ? '' : value
  if (Array.isArray(value)) return value.map(textOf).filter(Boolean).join(', ')
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : ''
}

/** A logged status as a number. */
export function statusOf(value: unknown): number {
  const status = Number(value)
  return status >= 100 && status <= 999 ? status : NO_STATUS
}

/** Gathers the `details` of a request. */
export function detailsOf(names: readonly string[], read: (name: string) => unknown): string {
  let details: Record<string, string> | undefined
  for (const name of names) {
    const text = textOf(read(name))
    if (text !== '') (details ??= {})[name] = text
  }
  return details ? JSON.stringify(details) : ''
}

/** The reverse of `detailsOf`. */
export function parseDetails({ details }: LoggedRequest): Details {
  return details === '' ? NO_DETAILS : (JSON.parse(details) as Details)
}

const NO_DETAILS: Details = {}
