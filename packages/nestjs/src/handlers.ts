import { type Field, field } from '@spillway/core/adapter'
import { type Arity, type Handler, type Method, misuse } from './metadata.ts'

/** The field of an option that takes a `Handler`. */
export const HANDLER: Field = field.custom(
  'the name of a method, or a function',
  (it) => typeof it === 'string' || typeof it === 'function',
)

/** Throws unless a handler that is given by name is a method of the class. */
export function assertHandler(subject: string, option: string, handler: Handler | undefined, prototype: object): void {
  if (typeof handler !== 'string' || typeof Reflect.get(prototype, handler) === 'function') return
  throw misuse(
    subject,
    `${prototype.constructor.name} has no method '${handler}'. Name one, or give a function.`,
    option,
  )
}

/**
 * Calls a handler with a method's arguments and then the error. Callers may pass fewer arguments than the method
 * declares, and Nest sometimes passes more, so the error is put where the handler has its place for it.
 */
export function callHandler(
  handler: Handler,
  instance: object,
  args: readonly unknown[],
  { count, hasRest }: Arity,
  error: unknown,
): unknown {
  const method = (typeof handler === 'string' ? Reflect.get(instance, handler) : handler) as Method
  const length = !hasRest && method.length === count + 1 ? count : Math.max(args.length, count)
  return method.call(instance, ...Array.from({ length }, (_, i) => args[i]), error)
}
