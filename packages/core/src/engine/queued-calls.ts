import { AsyncResource } from 'node:async_hooks'
import type { Snapshot } from '../stats/snapshot'
import type { CallContext, Deciding, Path } from './call-context'

/** The path that a call would take now, if other rules apply to it there. */
function changedPathOf({ path }: CallContext): Path | undefined {
  const current = path.current()
  return current.chain.fingerprint === path.chain.fingerprint ? undefined : current
}

/**
 * The calls of an engine that wait in queues. When the rules that apply to one change, it hands back all that it took
 * and is decided again under the new ones, with what is left of its `maxWait`.
 */
export class QueuedCalls {
  /** In the order in which they began to wait, each with its caller's asynchronous context, where its trace is. */
  private readonly calls = new Map<CallContext, AsyncResource>()

  add(call: CallContext): void {
    this.calls.set(call, new AsyncResource('spillway'))
  }

  delete(call: CallContext): void {
    if (this.calls.size > 0) this.calls.delete(call)
  }

  report(): Snapshot['queues'] {
    const waiting = this.calls.keys().filter(({ queuedBy, successor }) => queuedBy !== undefined && !successor)
    return Array.from(
      Map.groupBy(waiting, ({ queuedBy }) => queuedBy!),
      ([rule, calls]) => ({ rule, waiting: calls.length }),
    )
  }

  /** Decides again on a call that is about to wait, if its rules have changed. */
  restart(call: CallContext): Deciding | undefined {
    const path = changedPathOf(call)
    if (path) call.path.chain.release(call)
    return path?.chain.enter(path, call.options, call)
  }

  /** Decides again on all whose rules have changed, in their order. A custom slot's wait is left to run its course. */
  restartAll(): void {
    const moves = [...this.calls].flatMap(([call, context]) => {
      const path = call.interrupt && changedPathOf(call)
      return path ? [{ call, path, context }] : []
    })
    // All leave their queues before any frees a slot. A leaky bucket takes its turns back from the end.
    for (const { call } of moves) call.interrupt?.()
    for (const { call } of moves.toReversed()) call.path.chain.release(call)
    for (const { call, path, context } of moves) {
      const enter = (): Deciding => path.chain.enter(path, call.options, call)
      call.successor = new Promise((resolve) => resolve(context.runInAsyncScope(enter)))
    }
  }
}
