import { type IncomingMessage, ServerResponse, STATUS_CODES } from 'node:http'
import type { Socket } from 'node:net'
import type { Duplex } from 'node:stream'
import { BlockedError } from '../slots/block'
import { type Next, type OnBlocked, type StateOf, toMiddleware } from './connect-middleware'
import { writeRefusal } from './node-adapter'
import { refusalOf } from '../slots/refusal'
import type { RequestHandler } from './request-handler'

/**
 * Decides on a request for an upgrade, and resolves with whether it may go on. If not, it has been answered.
 * @param prepare Gives the request and its stand-in response what a framework would.
 */
export type Upgrade = (
  req: IncomingMessage,
  socket: Duplex,
  prepare?: (res: ServerResponse) => void,
) => Promise<boolean>

/** One for each request, so that all the limiters which it meets share its state. */
const standIns = new WeakMap<IncomingMessage, ServerResponse>()

function standInFor(req: IncomingMessage, socket: Duplex): ServerResponse {
  // Node has taken its own listener off, and an error without one ends the process.
  socket.on('error', () => socket.destroy())
  const res = new ServerResponse(req)
  res.shouldKeepAlive = false
  return res.once('finish', () => socket.end(() => socket.destroy()))
}

/** Turns a handler into the `upgrade` of its middleware. */
export function toUpgrade(
  handler: RequestHandler,
  onBlocked: OnBlocked | undefined,
  stateOf: StateOf<IncomingMessage, ServerResponse>,
): Upgrade {
  /** One that was written for a framework's response may fail on the stand-in. That changes no refusal into a 500. */
  const answerBlocked: OnBlocked = async (req, res, next, block) => {
    try {
      await onBlocked!(req, res, next, block)
    } catch (error) {
      if (!(error instanceof BlockedError)) handler.fault('onBlocked of an upgrade', error)
      next(new BlockedError(block))
    }
  }
  const middleware = toMiddleware(handler, onBlocked && answerBlocked, stateOf)

  function fail(res: ServerResponse, error: unknown): void {
    if (res.headersSent) return void res.destroy()
    if (error instanceof BlockedError) return writeRefusal(res, refusalOf(error.block))
    const given = Number((error as { readonly status?: unknown }).status)
    const status = given >= 400 && given < 500 ? given : 500
    if (status === 500) handler.fault('a callback of an upgrade', error)
    res.writeHead(status, { 'Content-Type': 'text/plain' }).end(STATUS_CODES[status])
  }

  return (req, socket, prepare) =>
    new Promise<boolean>((resolve) => {
      const res = standIns.getOrInsertComputed(req, () => standInFor(req, socket))
      if (socket.destroyed || res.headersSent) return resolve(false)
      const refused = (): void => resolve(false)
      const next: Next = (error) => {
        if (error) return fail(res, error)
        res
          .off('finish', refused)
          .off('close', refused)
          .detachSocket(socket as Socket)
        resolve(!socket.destroyed)
      }
      res
        .on('finish', refused)
        .on('close', refused)
        .assignSocket(socket as Socket)
      prepare?.(res)
      middleware(req, res, next)
    }).catch((error: unknown) => {
      handler.fault('an upgrade', error)
      socket?.destroy()
      return false
    })
}
