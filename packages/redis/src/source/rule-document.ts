import { ConfigError, type ConfigErrorCode, type RuleRevision } from '@spillway/core'

const FORMAT = 1
const MAX_BYTES = 8 * 1024 * 1024

function refuse(code: ConfigErrorCode, message: string): never {
  throw new ConfigError('rules', [{ code, path: [], message }])
}

/** JSON would drop a function silently, and the rule would then count something else. */
function onlyData(name: string, value: unknown): unknown {
  if (typeof value !== 'function') return value
  return refuse(
    'ERR_SPILLWAY_UNSUPPORTED_RULE',
    `Redis cannot hold the function in '${name}'. Give a selector as text.`,
  )
}

/** A revision as Redis holds it. */
export function toDocument(revision: RuleRevision): string {
  const text = JSON.stringify({ format: FORMAT, ...revision }, onlyData)
  const bytes = Buffer.byteLength(text)
  if (bytes > MAX_BYTES) refuse('ERR_SPILLWAY_TOO_LARGE', `${bytes} bytes of JSON are more than ${MAX_BYTES}.`)
  return text
}

/** The revision in a document. Its rules are checked by whoever puts them in force, so that bad ones can be fixed. */
export function fromDocument(text: string): RuleRevision {
  let document: (RuleRevision & { readonly format?: unknown }) | null
  try {
    document = JSON.parse(text) as typeof document
  } catch (error) {
    refuse('ERR_SPILLWAY_UNREADABLE_RULES', `the document in Redis is not JSON: ${String(error)}`)
  }
  if (document?.format !== FORMAT) {
    const found = JSON.stringify(document?.format)
    refuse('ERR_SPILLWAY_UNREADABLE_RULES', `the document in Redis has format ${found}; this Spillway reads ${FORMAT}.`)
  }
  const { rules, version, savedAt, note, text: file } = document
  return { rules, version, savedAt, ...(note !== undefined && { note }), ...(file !== undefined && { text: file }) }
}
