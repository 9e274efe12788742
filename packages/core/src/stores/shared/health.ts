import type { StoreEvent } from '../store'

type Listener = (event: StoreEvent) => void

/** Whether any part of the database is out of use, with the listeners for that. */
export class Health {
  private outage: StoreEvent | undefined
  private readonly listeners = new Set<Listener>()

  /** @param fallback Gets the events while nobody listens. */
  constructor(private readonly fallback: Listener) {}

  /** A listener that comes during an outage is told of it. */
  watch(listener: Listener): () => void {
    this.listeners.add(listener)
    const { outage } = this
    if (outage) queueMicrotask(() => this.outage === outage && this.listeners.has(listener) && listener(outage))
    return () => void this.listeners.delete(listener)
  }

  fail(error: unknown): void {
    if (!this.outage) this.emit((this.outage = { status: 'down', error }))
  }

  recover(): void {
    if (!this.outage) return
    this.outage = undefined
    this.emit({ status: 'up' })
  }

  /** Listeners run apart from the calls that are being answered, so that one that throws leaves none unanswered. */
  private emit(event: StoreEvent): void {
    if (this.listeners.size === 0) this.fallback(event)
    for (const listener of this.listeners) queueMicrotask(() => listener(event))
  }
}
