import { inspect } from 'node:util'
import * as v from 'valibot'
import { ConfigError, type ConfigIssue } from './config-error'
import { type Field, maskOf } from './fields'
import { suggestName } from './option-names'

/** The fields that an options object or a rule may have. */
export type Fields = Readonly<Record<string, Field>>

type Path = ConfigIssue['path']

/** The search for faults stops here, so that a heap of nonsense is refused quickly. */
export const MAX_ISSUES = 1_000

/** A value as it would be typed, short enough for a message. */
export function show(value: unknown): string {
  return inspect(value, { depth: 0, maxArrayLength: 4, maxStringLength: 80, breakLength: Infinity }).slice(0, 160)
}

/** Whether a value is an object with named fields. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

function toIssue(found: v.BaseIssue<unknown>, path: Path, value: unknown): ConfigIssue {
  const inner = found.path?.map(({ key }) => key as string | number) ?? []
  const given = found.path?.at(-1)?.value ?? value
  return value === undefined
    ? { code: 'ERR_SPILLWAY_MISSING_OPTION', path, message: `it is missing or undefined. Give ${found.message}.` }
    : {
        code: 'ERR_SPILLWAY_INVALID_OPTION',
        path: [...path, ...inner],
        message: `${show(given)} is not ${found.message}.`,
      }
}

/** Valibot copies a record without a word about what it leaves out: a Map's entries, or a key such as `constructor`. */
function lossIn(given: unknown, copy: unknown): string | undefined {
  if (given === copy || !isRecord(copy) || typeof given !== 'object' || given === null) return undefined
  if (Symbol.iterator in given) return 'a list or a Map is not allowed here. Give a plain object.'
  const lost = Object.keys(given).find((key) => !Object.hasOwn(copy, key))
  return lost && `${show(lost)} cannot be a key. Give its digest, as sha256:<hex>.`
}

/** Checks an object's fields, adding all that is wrong to `issues`. Returns those that are right, in their clean form. */
export function checkFields(
  fields: Fields,
  input: unknown,
  path: Path,
  issues: ConfigIssue[],
): Record<string, unknown> {
  const output: Record<string, unknown> = {}
  if (!isRecord(input)) {
    issues.push({ code: 'ERR_SPILLWAY_INVALID_OPTION', path, message: `${show(input)} is not an object with fields.` })
    return output
  }
  for (const [name, value] of Object.entries(input)) {
    if (issues.length >= MAX_ISSUES) break
    if (Object.hasOwn(fields, name)) continue
    // A misspelt list or map may hold credentials.
    const shown = typeof value === 'object' && value !== null ? '' : ` (its value is ${show(value)})`
    const message = `there is no such option${shown}. ${suggestName(name, Object.keys(fields))}`
    issues.push({ code: 'ERR_SPILLWAY_UNKNOWN_OPTION', path: [...path, name], message })
  }
  for (const name in fields) {
    const schema = fields[name]!
    const value = input[name]
    if (value === undefined && schema.type === 'optional') continue
    const result = v.safeParse(schema, value, { abortPipeEarly: true })
    if (!result.success) {
      const masked = maskOf(schema)?.(value, input) ?? value
      const found = (masked !== value && v.safeParse(schema, masked, { abortPipeEarly: true }).issues) || result.issues
      for (const issue of found) issues.push(toIssue(issue, [...path, name], masked))
      continue
    }
    const message = lossIn(value, result.output)
    if (message) issues.push({ code: 'ERR_SPILLWAY_INVALID_OPTION', path: [...path, name], message })
    else output[name] = result.output
  }
  return output
}

/**
 * Checks options, and returns them in their clean form. Throws a `ConfigError` that names all that is wrong.
 * `refine` checks how the options go together, once each is right by itself.
 *
 * @example
 * parseOptions('redisStore options', { timeout: field.optional(field.duration()) }, options)
 */
export function parseOptions<T extends object>(
  subject: string,
  fields: Fields,
  input: T,
  refine?: (options: T, issues: ConfigIssue[]) => void,
): T {
  const issues: ConfigIssue[] = []
  const options = checkFields(fields, input, [], issues) as T
  if (issues.length === 0) refine?.(options, issues)
  if (issues.length > 0) throw new ConfigError(subject, issues)
  return options
}
