// The packages that only some apps have. A bundler fails on an import of a missing package, unless it is in a `try`.
import type * as Microservices from '@nestjs/microservices'
import type * as RpcParams from '@nestjs/microservices/factories/rpc-params-factory.js'
import type * as WebSockets from '@nestjs/websockets'
import type * as WsParams from '@nestjs/websockets/factories/ws-params-factory.js'

/* eslint-disable @typescript-eslint/no-require-imports -- in CommonJS, tsc would move an import() out of its try */

type Peer<Main, Params> = Promise<Main & Params>

function notLoaded(name: string, cause: unknown): Error {
  return new Error(`Spillway could not load ${name}, which this app's handlers need`, { cause })
}

export async function importWebSockets(): Peer<typeof WebSockets, typeof WsParams> {
  try {
    return typeof require === 'function'
      ? ({ ...require('@nestjs/websockets'), ...require('@nestjs/websockets/factories/ws-params-factory.js') } as never)
      : {
          ...(await import('@nestjs/websockets')),
          ...(await import('@nestjs/websockets/factories/ws-params-factory.js')),
        }
  } catch (error) {
    throw notLoaded('@nestjs/websockets', error)
  }
}

export async function importMicroservices(): Peer<typeof Microservices, typeof RpcParams> {
  try {
    return typeof require === 'function'
      ? ({
          ...require('@nestjs/microservices'),
          ...require('@nestjs/microservices/factories/rpc-params-factory.js'),
        } as never)
      : {
          ...(await import('@nestjs/microservices')),
          ...(await import('@nestjs/microservices/factories/rpc-params-factory.js')),
        }
  } catch (error) {
    throw notLoaded('@nestjs/microservices', error)
  }
}
