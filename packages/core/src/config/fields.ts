import { inspect } from 'node:util'
import * as v from 'valibot'
import type { Clock } from '../time/clock'
import { isAmbiguous, toMs } from '../time/duration'
import { bytes } from './libraries'

// Each field's message completes the sentence "<value> is not …".

/** The schema of one option. */
export type Field<Output = unknown> = v.GenericSchema<unknown, Output>

const NUMERIC_TEXT = /^\s*[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?\s*$/
const DURATION_TEXT = /^\s*[\d.]+ *[A-Za-z]+\s*$/
const SIZE_TEXT = /^\s*\d+(\.\d+)? *(([KMGT]i?)?B)?\s*$/i
const MIN_SIZE_BYTES = 2 ** 20
/** The largest integer that a structured header field can carry. */
const MAX_COUNT = 999_999_999_999_999
const MAX_DURATION_MS = 100 * 365.25 * 86_400_000
/** The longest name or listed value. */
export const MAX_TEXT_LENGTH = 1_000

function count(min: number, max: number, whole: boolean): Field<number> {
  const range = max === MAX_COUNT ? `of at least ${min}` : `from ${min} to ${max}`
  return v.message(
    v.pipe(
      v.union([v.number(), v.pipe(v.string(), v.regex(NUMERIC_TEXT))]),
      v.transform(Number),
      v.check((value) => value >= min && value <= max && (!whole || Number.isInteger(value))),
    ),
    `a ${whole ? 'whole' : 'finite'} number ${range}`,
  )
}

function duration(minMs: number): Field<string> {
  const usual = `a duration${minMs > 0 ? ` of at least ${minMs} ms` : ''} with its unit, such as '500ms', '60s' or '30 days'`
  const ambiguous = `clear: M could mean a minute or a month. Write minutes as in '1m', and months in days, as in '30d'`
  return v.message(
    v.pipe(
      v.string(),
      v.regex(DURATION_TEXT),
      v.check((text) => !isAmbiguous(text)),
      v.transform((text) => text.trim().toLowerCase()),
      v.check((text) => toMs(text) >= minMs && toMs(text) <= MAX_DURATION_MS),
    ),
    ({ input }) => (typeof input === 'string' && isAmbiguous(input) ? ambiguous : usual),
  )
}

function instance<T>(description: string, methods: readonly string[]): Field<T> {
  const hasMethods = (value: unknown): boolean =>
    methods.every((method) => typeof (value as Record<string, unknown> | undefined)?.[method] === 'function')
  return v.custom<T>(hasMethods, description)
}

/** Gives a copy of a wrong value that is wrong in the same way, and safe to print. `options` are those beside it. */
type Mask = (value: unknown, options: Readonly<Record<string, unknown>>) => unknown

const masks = new WeakMap<Field, Mask>()

/** Marks a field whose value may hold credentials. Whoever checks it, messages quote the masked copy. */
export function withMask(schema: Field, mask: Mask): Field {
  masks.set(schema, mask)
  return schema
}

/** The mask of a field that has one. */
export function maskOf(schema: Field): Mask | undefined {
  return masks.get(schema)
}

/** The kinds of option, for `parseOptions`. They forgive what files and environment variables do to values. */
export const field = {
  number: (min = 0, max = MAX_COUNT): Field<number> => count(min, max, false),

  integer: (min = 0, max = MAX_COUNT): Field<number> => count(min, max, true),

  duration: (minMs = 1): Field<string> => duration(minMs),

  /** An amount of memory. Gives bytes. */
  size: (): Field<number> =>
    v.message(
      v.pipe(
        v.union([v.number(), v.pipe(v.string(), v.regex(SIZE_TEXT), v.trim())]),
        v.transform((size) => bytes().parse(typeof size === 'string' ? size.replace(/i/i, '') : size) ?? 0),
        v.finite(),
        v.minValue(MIN_SIZE_BYTES),
      ),
      `a size of at least 1 MB: a number of bytes, or text such as '256MB' or '1.5GB'`,
    ),

  text: (): Field<string> =>
    v.message(
      v.pipe(
        v.union([v.string(), v.number()]),
        v.transform(String),
        v.trim(),
        v.nonEmpty(),
        v.maxLength(MAX_TEXT_LENGTH),
      ),
      `text of 1 to ${MAX_TEXT_LENGTH} characters`,
    ),

  flag: (): Field<boolean> =>
    v.message(
      v.pipe(
        v.union([v.boolean(), v.string()]),
        v.transform((value) => String(value).trim().toLowerCase()),
        v.picklist(['true', 'false']),
        v.transform((value) => value === 'true'),
      ),
      'true or false',
    ),

  choice: <const T extends string>(choices: readonly T[]): Field<T> =>
    v.message(
      v.pipe(v.string(), v.metadata({ examples: [...choices] }), v.trim(), v.toLowerCase(), v.picklist(choices)),
      `one of ${choices.map((choice) => `'${choice}'`).join(', ')}`,
    ),

  callback: (): Field => v.function('a function'),

  /** An object that has the given methods. */
  instance,

  /** Any value that passes a test. */
  custom: (description: string, test: (value: unknown) => boolean): Field => v.custom(test, description),

  /** For a connection, in whose place people give its URL or its settings. Messages then tell only the value's type. */
  unquoted: <T>(schema: Field<T>): Field<T> =>
    withMask(schema, (value) => value && { [inspect.custom]: () => `the ${typeof value} given` }) as Field<T>,

  /** May be left out. The description shows in editors and in the dashboard. */
  optional: <T>(schema: Field<T>, description?: string): Field<T | undefined> =>
    v.optional(description ? v.pipe(schema, v.description(description)) : schema),

  required: <T>(schema: Field<T>, description: string): Field<T> => v.pipe(schema, v.description(description)),
}

/** The field for a `clock` option. */
export const CLOCK_FIELD = field.optional(
  field.instance<Clock>('a clock, such as new ManualClock()', ['now', 'schedule']),
)
