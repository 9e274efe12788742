import { HttpError } from '../http-error'
import type { ActionView } from '../api-types'
import type { Instance } from './instance'
import type { Traffic } from './traffic'

/** The instances that share a name, and their sum. */
export class App {
  readonly instances = new Map<string, Instance>()
  /** What operators have lately done, newest first. */
  actions: readonly ActionView[] = []
  /** The rules version of its first instance at the last tick. */
  rulesVersion: string | undefined
  /** Keeps it listed when no instance is left. */
  pinned = false

  constructor(
    readonly name: string,
    readonly traffic: Traffic,
  ) {}

  /** Those that are connected, with any that have stopped reporting last. */
  connected(): Instance[] {
    return [...this.instances.values()]
      .filter(({ connected }) => connected)
      .sort((one, other) => Number(one.health === 'late') - Number(other.health === 'late'))
  }

  instance(id: string): Instance {
    const instance = this.instances.get(id)
    if (!instance) throw new HttpError(404, 'That instance is no longer known.')
    return instance
  }

  forget(instance: Instance): void {
    instance.traffic.free()
    this.instances.delete(instance.id)
  }
}
