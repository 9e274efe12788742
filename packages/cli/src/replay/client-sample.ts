import { hash } from 'node:crypto'
import { detach } from '@spillway/core/internal'

const MAX_CLIENTS = 100_000

/** The number of times that a sample can be halved with a client still in it. */
function depthOf(key: string): number {
  return Math.clz32(parseInt(hash('sha256', key).slice(0, 8), 16))
}

/**
 * A value for every client or, when there are too many, for an unbiased sample of them. A client that is in the sample
 * has been in it from the start.
 */
export class ClientSample<T> {
  readonly members = new Map<string, T>()
  private halvings = 0

  constructor(private readonly create: () => T) {}

  /** How many clients each member stands for. */
  get weight(): number {
    return 2 ** this.halvings
  }

  /** The number of clients: exact while the weight is 1, and then within about 1%. */
  get clients(): number {
    return this.members.size * this.weight
  }

  /** Gives nothing for a client outside the sample. */
  get(key: string): T | undefined {
    const { members } = this
    const known = members.get(key)
    if (known !== undefined || (this.halvings > 0 && depthOf(key) < this.halvings)) return known
    members.set(detach(key), this.create())
    if (members.size > MAX_CLIENTS) {
      this.halvings++
      for (const member of members.keys()) if (depthOf(member) < this.halvings) members.delete(member)
    }
    return members.get(key)
  }
}
