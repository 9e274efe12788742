import type { Abstract, ExecutionContext, Type } from '@nestjs/common'
import { ContextIdFactory, type ModuleRef } from '@nestjs/core'

type Token<T> = Type<T> | Abstract<T> | string | symbol

/** The last argument of callbacks: Nest's own context, and the app's providers. */
export interface SpillwayContext extends ExecutionContext {
  /** A provider of any module. */
  get<T = unknown>(token: Token<T>): T
  /** A provider that is request-scoped or transient. */
  resolve<T = unknown>(token: Token<T>): Promise<T>
}

/**
 * Adds the app's providers to a context.
 * @param scope The object by which Nest finds the call's request-scoped providers.
 */
export function withProviders(context: ExecutionContext, moduleRef: ModuleRef, scope: object): SpillwayContext {
  const providers: Pick<SpillwayContext, 'get' | 'resolve'> = {
    get: (token) => moduleRef.get(token, { strict: false }),
    resolve(token) {
      const id = ContextIdFactory.getByRequest(scope)
      // A call whose handler needs no such provider has no id of its own, and gets a new one each time.
      if (id !== ContextIdFactory.getByRequest(scope)) moduleRef.registerRequestByContextId(scope, id)
      return moduleRef.resolve(token, id, { strict: false })
    },
  }
  return Object.assign(Object.create(context) as ExecutionContext, providers)
}
