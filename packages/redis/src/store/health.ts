import type { StoreEvent } from '@spillway/core'

type Listener = (event: StoreEvent) => void

/** Whether Redis is in use, and who wants to know. */
export class Health {
  /** Set while it is down. */
  outage: StoreEvent | undefined
  /** The tag that failed. On a Cluster, only its own server can show that the outage is over. */
  suspect: string | undefined
  private readonly listeners = new Set<Listener>()

  /** A listener that comes during an outage is told of it. */
  watch(listener: Listener): () => void {
    this.listeners.add(listener)
    const { outage } = this
    if (outage) queueMicrotask(() => this.outage === outage && this.listeners.has(listener) && listener(outage))
    return () => void this.listeners.delete(listener)
  }

  fail(error: unknown, tag?: string): void {
    this.suspect = tag ?? this.suspect
    if (!this.outage) this.emit((this.outage = { status: 'down', error }))
  }

  recover(): void {
    this.outage = this.suspect = undefined
    this.emit({ status: 'up' })
  }

  /** Redis is out of use for good, which is no news to anybody. */
  close(error: unknown): void {
    this.outage = { status: 'down', error }
  }

  /** Listeners run apart from the calls that are being answered, so that one that throws leaves none unanswered. */
  private emit(event: StoreEvent): void {
    for (const listener of this.listeners) queueMicrotask(() => listener(event))
  }
}
