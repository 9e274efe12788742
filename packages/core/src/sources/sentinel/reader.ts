import type * as v from 'valibot'
import { ConfigError, type ConfigErrorCode, type ConfigIssue } from '../../config/config-error'
import { type Field, field } from '../../config/fields'
import { checkFields, type Fields, isRecord, show } from '../../config/options'
import { parseRules } from '../../rules/validate'
import type { Rule } from '../../rules/rule'

type Path = ConfigIssue['path']

/** An object of Sentinel's whose fields have been checked. */
export type Checked<F extends Fields> = { readonly [Name in keyof F]: v.InferOutput<F[Name]> }

/** What Sentinel's dashboard and its JSON library add to a rule that they store. None of it bears on what the rule does. */
const BOOKKEEPING = new Set(['@type', 'id', 'ruleId', 'app', 'ip', 'port', 'gmtCreate', 'gmtModified'])

/** Nobody reads more, and finding them all in a large list is slow. */
const MAX_ISSUES = 1_000

/** A field that holds text, which may be blank. */
export function text(): Field<string | undefined> {
  return field.optional(field.custom('text', (value) => typeof value === 'string') as Field<string>)
}

/** The fields of Sentinel's `AbstractRule`. */
export const COMMON_FIELDS = {
  resource: field.text(),
  limitApp: text(),
  regex: field.optional(field.flag()),
}

/** A flow rule's fields. People copy them into rules of other kinds, and Sentinel ignores those that a kind lacks. */
export const FLOW_FIELD_NAMES: readonly string[] = [
  'limitApp',
  'strategy',
  'refResource',
  'controlBehavior',
  'warmUpPeriodSec',
  'maxQueueingTimeMs',
  'clusterMode',
  'clusterConfig',
]

/** The `grade` of a flow, param or gateway rule that limits calls in flight. */
export const CONCURRENCY = 0
/** The values of `controlBehavior`. In a flow rule they are bits, and may be combined. */
export const WARM_UP = 1
export const QUEUE = 2

/** A field that holds one of Sentinel's numeric codes, from 0 up. */
export function code(highest: number): Field<number | undefined> {
  return field.optional(field.integer(0, highest))
}

/** A field that holds a list. */
export function list(): Field<readonly unknown[] | undefined> {
  return field.optional(field.custom('a list', Array.isArray) as Field<readonly unknown[]>)
}

/** Stops the translation of one rule. The path starts at that rule. */
export function fail(path: Path, message: string, code: ConfigErrorCode = 'ERR_SPILLWAY_UNSUPPORTED_RULE'): never {
  throw new ConfigError('Sentinel rules', [{ code, path, message }])
}

/**
 * Checks one of Sentinel's objects. A null stands for a field that was left out.
 * @param ignored Names that may have any value, unless they are among `fields`.
 */
export function check<F extends Fields>(
  fields: F,
  input: unknown,
  path: Path = [],
  ignored: readonly string[] = [],
): Checked<F> {
  const isRead = (name: string): boolean =>
    Object.hasOwn(fields, name) || !(BOOKKEEPING.has(name) || ignored.includes(name))
  const issues: ConfigIssue[] = []
  const given = isRecord(input)
    ? Object.fromEntries(Object.entries(input).filter(([name, value]) => value !== null && isRead(name)))
    : input
  const checked = checkFields(fields, given, path, issues)
  if (issues.length > 0) throw new ConfigError('Sentinel rules', issues)
  return checked as Checked<F>
}

/** Validates a translation. Its faults are reported against the Sentinel rule that it came from. */
export function validated(rule: Rule): Rule {
  try {
    return parseRules([rule])[0]!
  } catch (error) {
    const { path, message } = (error as ConfigError).issues[0]!
    return fail([], `its ${path[2]} cannot be translated: ${message}`)
  }
}

/** Reads Sentinel's lists, and gathers what is wrong with them. */
export class Reader {
  readonly issues: ConfigIssue[] = []

  /** Translates each item of a list, in plain form or wrapped in `rule`. */
  read<T>(name: string, items: readonly unknown[] | undefined, translate: (input: unknown) => T): T[] {
    return (items ?? []).flatMap((item, i) => {
      if (this.issues.length >= MAX_ISSUES) return []
      const wrapped = isRecord(item) && isRecord(item.rule)
      const input = wrapped ? item.rule : item
      try {
        return [translate(input)]
      } catch (error) {
        if (!(error instanceof ConfigError)) throw error
        const title = isRecord(input) ? (input.resource ?? input.apiName) : undefined
        for (const { code, path, message } of error.issues) {
          this.issues.push({
            code,
            path: [name, i, ...(wrapped ? ['rule'] : []), ...path],
            message: title ? `for ${show(title)}, ${message}` : message,
          })
        }
        return []
      }
    })
  }
}
