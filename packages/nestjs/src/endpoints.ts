import { METHOD_METADATA } from '@nestjs/common/constants.js'
import { type DiscoveryService, MetadataScanner } from '@nestjs/core'
import type { Method } from './metadata.ts'
import { shapeOfMethod } from './shape.ts'

/** Nest's record of a controller or a provider. */
export type Owner = ReturnType<DiscoveryService['getProviders']>[number]

/** How calls reach a method. A `field` is a GraphQL field below the root, for which Nest runs no guards by default. */
export type EndpointKind = 'http' | 'graphql' | 'field' | 'ws' | 'rpc'

/** A method that Nest calls for requests or messages. */
export interface Endpoint {
  readonly owner: Owner
  readonly prototype: object
  readonly name: string
  readonly method: Method
  /** Whether it is declared to return a promise. */
  readonly async: boolean
  readonly kinds: readonly EndpointKind[]
}

// The keys are spelt out because their packages may not be installed.
const GATEWAY = 'websockets:is_gateway'
const WS_MESSAGE = 'websockets:message_mapping'
const RPC_PATTERN = 'microservices:pattern'
const RESOLVER_TYPE = 'graphql:resolver_type'
const RESOLVER_PROPERTY = 'graphql:resolve_property'
const RESOLVER_REFERENCE = 'graphql:resolve_reference'
const ROOT_TYPES: readonly unknown[] = ['Query', 'Mutation', 'Subscription']

const scanner = new MetadataScanner()

/** The prototype of an owner's instances. That of a factory's product is known only once it is made. */
export function prototypeOfOwner(owner: Owner): object | undefined {
  const { metatype, inject } = owner
  const instance: unknown = owner.instance
  if (owner.isAlias) return undefined
  if (metatype && !inject) return metatype.prototype as object | undefined
  const made = typeof instance === 'object' && instance !== null
  return (made && (Object.getPrototypeOf(instance) as object | null)) || undefined
}

/** The names of a prototype's methods, inherited ones included. */
export function methodNames(prototype: object): string[] {
  return scanner.getAllMethodNames(prototype)
}

/** The endpoints among an owner's methods. */
export function endpointsOf(owner: Owner, prototype: object, isController: boolean): Endpoint[] {
  return methodNames(prototype).flatMap((name) => {
    const method = Reflect.get(prototype, name) as Method
    const has = (key: string): boolean => Reflect.getMetadata(key, method) !== undefined
    const field = has(RESOLVER_PROPERTY) || has(RESOLVER_REFERENCE)
    const found: Record<EndpointKind, boolean> = {
      http: isController && has(METHOD_METADATA),
      rpc: isController && has(RPC_PATTERN),
      ws: has(WS_MESSAGE) && Reflect.hasMetadata(GATEWAY, prototype.constructor),
      graphql: !isController && !field && ROOT_TYPES.includes(Reflect.getMetadata(RESOLVER_TYPE, method)),
      field: !isController && field,
    }
    const kinds = (Object.keys(found) as EndpointKind[]).filter((kind) => found[kind])
    if (kinds.length === 0) return []
    return [{ owner, prototype, name, method, kinds, async: shapeOfMethod(prototype, name, method) === 'promise' }]
  })
}
