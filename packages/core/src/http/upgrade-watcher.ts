import type { Duplex } from 'node:stream'
import type { RequestListener } from './request-adapter'

const STATUS_LINE = /^HTTP\/1\.[01] (\d{3})/
const SWITCHING_PROTOCOLS = 101

function statusIn(chunk: unknown): number {
  const start = Buffer.isBuffer(chunk) ? chunk.toString('latin1', 0, 12) : String(chunk)
  return Number(STATUS_LINE.exec(start)?.[1] ?? 0)
}

/**
 * Tells of the life of a request for an upgrade. Whoever answers it writes straight to its socket, so its status is read
 * there, and given to `onStatus`.
 */
export function watchUpgrade(socket: Duplex, listener: RequestListener, onStatus: (status: number) => void): void {
  const restorers = (['write', 'end'] as const).map((name) => {
    const method = Reflect.get(socket, name) as (...args: unknown[]) => unknown
    Reflect.set(socket, name, (...args: unknown[]): unknown => {
      const status = statusIn(args[0])
      if (status >= SWITCHING_PROTOCOLS) answer(status)
      return method.apply(socket, args)
    })
    return () => Reflect.set(socket, name, method)
  })
  const stop = (): void => {
    for (const restore of restorers.splice(0)) restore()
    socket.off('close', leave).off('end', destroy)
  }
  const answer = (status: number): void => {
    stop()
    onStatus(status)
    if (status !== SWITCHING_PROTOCOLS) return listener.end('answered')
    listener.upgrade(new Promise((resolve) => socket.once('close', resolve)))
  }
  const leave = (): void => {
    stop()
    listener.hangUp()
    // A request that was in a queue is dropped first, and so is not counted as admitted.
    setImmediate(() => listener.end('abandoned'))
  }
  // Node's server leaves a socket open when its client has ended it.
  const destroy = (): void => void socket.destroy()

  if (socket.readableEnded) destroy()
  if (socket.destroyed) leave()
  else socket.on('close', leave).on('end', destroy)
}
