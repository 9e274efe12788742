import { Inject, type Type } from '@nestjs/common'
import { ConfigError } from '@spillway/core'
import { BINDING, RESOURCES } from './tokens.ts'

/** A method, as it is found on a prototype. */
export type Method = (this: unknown, ...args: unknown[]) => unknown

/** The name of a method, or a function. Either runs with the instance as `this`. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- it takes the arguments of whatever method it stands in for
export type Handler = string | ((this: any, ...args: any[]) => unknown)

const BOUND = Symbol.for('spillway.bound')

/** What a decorator notes on classes and methods. It is kept by method name, so it outlives any wrapper of the method. */
export class Notes<T> {
  private readonly key: symbol

  constructor(name: string) {
    this.key = Symbol.for(`spillway.${name}`)
  }

  /** Decorators run from the bottom up, so each note goes before those that are there. */
  add(note: T, prototype: object, method?: string | symbol): void {
    Reflect.defineMetadata(this.key, [note, ...this.own(prototype, method)], prototype, method!)
  }

  /** The notes on a method or, without one, on the class; inherited ones first. */
  of(prototype: object | null, method?: string): T[] {
    if (!prototype) return []
    return [...this.of(Object.getPrototypeOf(prototype) as object | null, method), ...this.own(prototype, method)]
  }

  private own(prototype: object, method: string | symbol | undefined): T[] {
    return (Reflect.getOwnMetadata(this.key, prototype, method!) as T[] | undefined) ?? []
  }
}

/** The prototype of what a class decorator or a method decorator was given. Throws for any other kind of member. */
export function prototypeOf(decorator: string, target: object, key: unknown, descriptor: unknown): object {
  if (key === undefined) return (target as Type).prototype as object
  const isMethod = typeof (descriptor as PropertyDescriptor | undefined)?.value === 'function'
  if (isMethod && typeof key === 'string' && typeof target !== 'function') return target
  throw misuse(decorator, 'it goes on a class or on a named instance method, with experimentalDecorators on.')
}

/** Has Nest tie each instance of a class to its app's module, and refuse to start without one. */
export function bind(prototype: object): void {
  if (isBound(prototype)) return
  Reflect.defineMetadata(BOUND, true, prototype)
  Inject(RESOURCES)(prototype, BINDING)
}

/** Whether a class has, or inherits, a decorator that needs the module. */
export function isBound(prototype: object): boolean {
  return Reflect.hasMetadata(BOUND, prototype)
}

/** Lets one function stand for another, to Nest and to other decorators. */
export function copyMetadata(from: object, to: object): void {
  for (const key of Reflect.getMetadataKeys(from)) Reflect.defineMetadata(key, Reflect.getMetadata(key, from), to)
}

/** The parameters that a method declares. */
export interface Arity {
  /** Optional ones included, where the compiler has listed them. A rest parameter is left out. */
  readonly count: number
  readonly hasRest: boolean
}

/** The parameters of a method. Only its source tells a rest parameter from one with a default. */
export function arityOf(prototype: object, name: string, method: Method): Arity {
  const listed = (Reflect.getMetadata('design:paramtypes', prototype, name) as unknown[] | undefined)?.length
  const head = /^.*?\)\s*\{/s.exec(String(method))?.[0] ?? ''
  const hasRest = /\.\.\.[\w$]+\s*\)\s*\{$/.test(head) && method.length !== listed
  return { count: listed ? listed - Number(hasRest) : method.length, hasRest }
}

/** The error for a decorator that cannot do its work where it stands. */
export function misuse(subject: string, message: string, option?: string): ConfigError {
  return new ConfigError(subject, [{ code: 'ERR_SPILLWAY_INVALID_OPTION', path: option ? [option] : [], message }])
}
