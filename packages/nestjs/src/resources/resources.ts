import { type By, ConfigError, type Rule, type Spillway } from '@spillway/core'
import { methodNames } from '../endpoints.ts'
import { assertHandler } from '../handlers.ts'
import { isBound, misuse } from '../metadata.ts'
import { IS_REAL } from '../tokens.ts'
import { ResourceCall } from './resource-call.ts'
import { type Declaration, DECLARATIONS, DEFAULT_FALLBACKS } from './declaration.ts'

const HANDLER_OPTIONS = ['blockHandler', 'fallback', 'defaultFallback'] as const

/** Whether a selector, which has not been checked yet, reads a part of a request. A method's call has none. */
function isOfARequest(by: unknown): boolean {
  return typeof by === 'string' && /^\s*(ip\s*$|(header|query|param|cookie|body|user)\.)/i.test(by)
}

/** The resources of one app. */
export class Resources {
  readonly [IS_REAL] = true
  private readonly declared = new Set<Declaration>()

  constructor(private readonly spillway: Spillway) {}

  /** Checks the resources of a class and puts their rules in force. Returns their names; throws a `ConfigError`. */
  add(prototype: object): string[] {
    if (!isBound(prototype)) return []
    const declarations = methodNames(prototype).flatMap((name) => DECLARATIONS.of(prototype, name))
    for (const declaration of declarations) {
      for (const name of HANDLER_OPTIONS) assertHandler(declaration.subject, name, declaration.options[name], prototype)
      if (!this.declared.has(declaration)) this.declare(declaration)
    }
    for (const fallback of DEFAULT_FALLBACKS.of(prototype)) {
      const subject = `@SentinelResource on ${prototype.constructor.name}`
      assertHandler(subject, 'defaultFallback', fallback, prototype)
      if (declarations.length === 0) throw misuse(subject, 'none of its methods is a resource. Decorate those too.')
    }
    return declarations.map(({ resource }) => resource)
  }

  call(declaration: Declaration, instance: object, args: unknown[]): unknown {
    // A lazy module's providers are not among those seen at start-up.
    if (!this.declared.has(declaration)) this.add(Object.getPrototypeOf(instance) as object)
    return new ResourceCall(this.spillway, declaration, instance, args).start()
  }

  private declare(declaration: Declaration): void {
    const { resource, subject, options } = declaration
    const rules: (Rule & { by?: By; fairBy?: By })[] = (options.rules ?? []).map((rule) => ({ resource, ...rule }))
    const idle = rules.flatMap(({ by = [], fairBy = [] }) => [by, fairBy].flat()).find(isOfARequest)
    if (idle) {
      const message = `a method has no request to read '${String(idle)}' from. Count by 'arg.N', or use @RateLimit.`
      throw misuse(subject, message, 'rules')
    }
    try {
      if (rules.length > 0) this.spillway.declare(rules)
    } catch (error) {
      throw error instanceof ConfigError ? new ConfigError(subject, error.issues) : error
    }
    this.declared.add(declaration)
  }
}
