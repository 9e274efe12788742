import { field, parseOptions, POLICY_FIELDS, timingOf } from '@spillway/core/adapter'
import { HANDLER } from '../handlers.ts'
import { arityOf, bind, copyMetadata, type Method, misuse, prototypeOf } from '../metadata.ts'
import { BINDING, IS_REAL } from '../tokens.ts'
import { without } from '../module-options.ts'
import {
  ATTEMPT_PLACES,
  type Declaration,
  DECLARATIONS,
  DEFAULT_FALLBACKS,
  type SentinelResourceOptions,
} from './declaration.ts'
import type { Resources } from './resources.ts'
import { shapeOfMethod } from '../shape.ts'

const isClassList = (value: unknown): boolean =>
  Array.isArray(value) && value.every((type: unknown) => typeof type === 'function' && type.prototype !== undefined)
const ERROR_CLASSES = field.optional(field.custom('a list of error classes', isClassList))

const CLASS_FIELDS = { defaultFallback: HANDLER }

const RUN_FIELDS = without(POLICY_FIELDS, ['ignore'])

const METHOD_FIELDS = {
  ...RUN_FIELDS,
  blockHandler: field.optional(HANDLER),
  fallback: field.optional(HANDLER),
  defaultFallback: field.optional(HANDLER),
  exceptionsToIgnore: ERROR_CLASSES,
  exceptionsToTrace: ERROR_CLASSES,
  rules: field.optional(field.custom('a list of rules', Array.isArray)),
}

function wrap(declaration: Declaration): Method {
  const { method, subject } = declaration
  function guarded(this: unknown, ...args: unknown[]): unknown {
    const resources = (this as { [BINDING]?: Resources } | undefined)?.[BINDING]
    if (resources)
      return resources[IS_REAL] === true ? resources.call(declaration, this as object, args) : method.apply(this, args)
    const fix = 'Call it on a provider of an app that imports SpillwayModule, after its constructor has run.'
    throw misuse(subject, `the method was called on an object that has no engine. ${fix}`)
  }
  copyMetadata(method, guarded)
  return Object.defineProperties(guarded, { name: { value: method.name }, length: { value: method.length } })
}

/**
 * Makes a method of any provider or controller a resource, by default named `Class.method`. Rules apply to its calls,
 * whose arguments are `arg.N`, and handlers give a result where it is refused or fails.
 *
 * @example
 * `@SentinelResource('payments', { fallback: 'payLater', rules: [{ kind: 'breaker', maxErrorRatio: 0.5 }] })`
 */
export function SentinelResource(name: string, options?: SentinelResourceOptions): MethodDecorator
export function SentinelResource(options?: SentinelResourceOptions): ClassDecorator & MethodDecorator
export function SentinelResource(
  first?: string | SentinelResourceOptions,
  second?: SentinelResourceOptions,
): ClassDecorator & MethodDecorator {
  const [name, given = {}] = typeof first === 'object' ? [undefined, first] : [first, second]
  return (target: object, key?: string | symbol, descriptor?: PropertyDescriptor): void => {
    const prototype = prototypeOf('@SentinelResource', target, key, descriptor)
    const place = [prototype.constructor.name, key].filter(Boolean).join('.')
    const subject = `@SentinelResource on ${place}`
    bind(prototype)
    if (!descriptor) {
      if (name !== undefined) throw misuse(subject, 'a class cannot be a resource. Put the name on a method.')
      return DEFAULT_FALLBACKS.add(parseOptions(subject, CLASS_FIELDS, given).defaultFallback!, prototype)
    }
    const method = descriptor.value as Method
    const options = parseOptions(subject, METHOD_FIELDS, given)
    const policy = Object.entries(options).filter(([option]) => option in RUN_FIELDS)
    const attemptAt = ATTEMPT_PLACES.of(prototype, key as string).at(-1)
    const arity = arityOf(prototype, key as string, method)
    // Bad times and counts are found now, and not at the first call.
    timingOf(subject, options)
    const declaration = {
      resource: parseOptions(subject, { name: field.text() }, { name: name ?? place }).name,
      subject,
      options,
      policy: policy.length > 0 || attemptAt !== undefined ? Object.fromEntries(policy) : undefined,
      attemptAt,
      method,
      // Callers leave out a last parameter that is for the attempt, and so do handlers.
      arity: attemptAt === arity.count - 1 ? { ...arity, count: attemptAt } : arity,
      shape: shapeOfMethod(prototype, key as string, method),
    }
    DECLARATIONS.add(declaration, prototype, key)
    descriptor.value = wrap(declaration)
  }
}

/**
 * Gives a `@SentinelResource` method the `signal` and the number of its attempt. Callers leave the parameter out.
 *
 * @example
 * `async prices(id: string, @CurrentAttempt() attempt?: Attempt)`
 */
export function CurrentAttempt(): ParameterDecorator {
  return (prototype, method, index) => ATTEMPT_PLACES.add(index, prototype, method)
}
