import { field } from '../config/fields'
import { type Fields, parseOptions } from '../config/options'
import type { Block } from '../slots/block'
import type { EnterOptions } from './entry'
import { ATTEMPT_FIELDS, type AttemptOptions } from './outbound/attempt-options'

/** What `spillway.run` may be told. */
export interface RunOptions<Blocked = never, Fallback = never, T = never> extends EnterOptions, AttemptOptions<T> {
  /** Gives the result of a call that was refused. */
  readonly onBlocked?: (block: Block) => Blocked | PromiseLike<Blocked>
  /** Gives the result when the function fails and, without `onBlocked`, when the call is refused. */
  readonly fallback?: (error: unknown) => Fallback | PromiseLike<Fallback>
  /** Whether a result counts as an error, and is retried. The last one is returned all the same. */
  readonly failed?: (result: T) => unknown
  /** Whether an error is the caller's own, as a 404 is. No breaker counts it, and it gets no retry and no `fallback`. */
  readonly ignore?: (error: unknown) => unknown
}

/** The default options, which need no check. */
export const NO_OPTIONS = {}

const ANYTHING = field.optional(field.custom('', () => true))
const fieldsNamed = (names: readonly (keyof RunOptions)[]): Fields =>
  Object.fromEntries(names.map((name) => [name, ANYTHING]))

const ENTER_FIELDS = fieldsNamed([
  'caller',
  'entrance',
  'args',
  'cost',
  'plan',
  'calendar',
  'inbound',
  'priority',
  'signal',
  'request',
])

/** The fields of `RunOptions` that say how attempts are made and judged. */
export const POLICY_FIELDS: Fields = {
  ...ATTEMPT_FIELDS,
  failed: field.optional(field.callback()),
  ignore: field.optional(field.callback()),
}

/**
 * What options ask of `run`.
 * - `plain`: nothing but fallbacks, and arguments, which matter only to a rule with `by`.
 * - `entry`: something else that `enter` takes.
 * - `policy`: one of `POLICY_FIELDS`.
 */
export type OptionsKind = 'plain' | 'entry' | 'policy'

const PLAIN_FIELDS = fieldsNamed(['args', 'onBlocked', 'fallback'])
const RUN_FIELDS = { ...ENTER_FIELDS, ...PLAIN_FIELDS, ...POLICY_FIELDS }
const ENTER_NAMES = new Set(Object.keys(ENTER_FIELDS))
const KINDS = new Map<string, OptionsKind>(
  Object.keys(RUN_FIELDS).map((name) => [
    name,
    name in POLICY_FIELDS ? 'policy' : name in PLAIN_FIELDS ? 'plain' : 'entry',
  ]),
)

/** Throws a `ConfigError` for an option that `enter` does not have. */
export function checkEnterOptions(options: EnterOptions): void {
  for (const name in options) if (!ENTER_NAMES.has(name)) parseOptions('enter options', ENTER_FIELDS, options)
}

/** Throws a `ConfigError` for an option that `run` does not have. */
export function kindOf(options: RunOptions<unknown, unknown>): OptionsKind {
  // The getters of a class are not among its names.
  let kind: OptionsKind = options.constructor === Object ? 'plain' : 'entry'
  for (const name in options) {
    const own = KINDS.get(name)
    if (own === undefined) parseOptions('run options', RUN_FIELDS, options)
    else if (own !== 'plain' && kind !== 'policy') kind = own
  }
  if (kind !== 'policy') return kind
  const { failed = Boolean, settle = Boolean, ignore = Boolean } = options
  const areFunctions = typeof failed === 'function' && typeof settle === 'function' && typeof ignore === 'function'
  if (!areFunctions) parseOptions('run options', RUN_FIELDS, options)
  return kind
}
