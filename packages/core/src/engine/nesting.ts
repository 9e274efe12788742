import { AsyncLocalStorage } from 'node:async_hooks'

/** Follows calls across `await`. While AsyncLocalStorage is in use it slows every promise in the process. */
export class Nesting<Call> {
  private readonly storage = new AsyncLocalStorage<Call>()
  private on = false

  /** The call that the running code is under. */
  get current(): Call | undefined {
    return this.on ? this.storage.getStore() : undefined
  }

  /** Once it is off, not even a call from before can bring AsyncLocalStorage back into use. */
  turn(on: boolean): void {
    this.on = on
    if (!on) this.storage.disable()
  }

  within<T>(call: Call, fn: () => T): T {
    return this.on ? this.storage.run(call, fn) : fn()
  }
}
