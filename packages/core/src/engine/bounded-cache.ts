/** A cache that starts again when it is full. That costs a hit nothing, and what is in use is soon back. */
export class BoundedCache<T> {
  private readonly entries = new Map<string, T>()

  constructor(private readonly capacity: number) {}

  get(key: string): T | undefined {
    return this.entries.get(key)
  }

  set(key: string, value: T): T {
    if (this.entries.size >= this.capacity) this.entries.clear()
    this.entries.set(key, value)
    return value
  }
}
