import type { RefusalDetails } from '../blocked.exception.ts'
import { importMicroservices } from './optional-peers.ts'
import { type Dialect, member } from './dialect.ts'
import { signalOf } from './leaving.ts'
import { BROKER } from './origins.ts'

/** PERMISSION_DENIED, RESOURCE_EXHAUSTED and UNAVAILABLE. */
const GRPC_STATUSES: Readonly<Record<string, number>> = { FORBIDDEN: 7, TOO_MANY_REQUESTS: 8, SERVICE_UNAVAILABLE: 14 }
/** The statuses that stand for a 5xx: UNKNOWN, DEADLINE_EXCEEDED, UNIMPLEMENTED, INTERNAL, UNAVAILABLE and DATA_LOSS. */
const GRPC_FAULTS: readonly unknown[] = [2, 4, 12, 13, 14, 15]

interface GrpcMetadata {
  getMap(): object
  set(name: string, value: string): void
}

interface GrpcCall {
  readonly metadata: GrpcMetadata
  /** `address:port`, with no brackets round an IPv6 address. */
  getPeer(): string
  readonly cancelled: boolean
  once(event: 'cancelled', listener: () => void): unknown
}

/** The call is the third argument, or for `@GrpcStreamCall` the first. No payload can hold a function. */
function grpcCallOf(args: readonly unknown[]): GrpcCall | undefined {
  return args.find((arg): arg is GrpcCall => typeof member(arg, 'getPeer') === 'function')
}

function grpcError(call: GrpcCall, { code, message, retryAfter, body }: RefusalDetails): object {
  const metadata = new (call.metadata.constructor as new () => GrpcMetadata)()
  if (retryAfter) metadata.set('grpc-retry-pushback-ms', `${retryAfter * 1_000}`)
  const text = typeof body === 'string' ? body : JSON.stringify(body)
  return { code: GRPC_STATUSES[code], message, details: text ?? message, metadata }
}

/** Microservices. */
export async function loadRpcDialect(): Promise<Dialect> {
  const { BaseRpcExceptionFilter, RpcException, RpcParamsFactory, TcpContext } = await importMicroservices()
  return {
    params: new RpcParamsFactory() as Dialect['params'],
    origin(args, origins) {
      if (args[1] instanceof TcpContext) return origins.peer(args[1].getSocketRef().netSocket)
      const call = grpcCallOf(args)
      return call
        ? origins.peer({ remoteAddress: call.getPeer().replace(/:\d+$/, '') }, call.metadata.getMap())
        : BROKER
    },
    body: (args) => args[0],
    user: (args) => member(args[1], 'user') ?? member(grpcCallOf(args), 'user'),
    // Only gRPC has one. On other transports, an event is meant to outlive its sender.
    signal(args) {
      const call = grpcCallOf(args)
      return call && signalOf(call, (closed) => (call.cancelled ? closed() : call.once('cancelled', closed)))
    },
    scope: (args) => args[1] ?? {},
    blamesClient: (error) => error instanceof RpcException && !GRPC_FAULTS.includes(member(error.getError(), 'code')),
    refusal(args, block, details) {
      const call = grpcCallOf(args)
      return Object.assign(new RpcException(call ? grpcError(call, details) : { status: 'error', ...details }), {
        block,
      })
    },
    report: (exception, host) => new BaseRpcExceptionFilter().catch(exception, host),
  }
}
