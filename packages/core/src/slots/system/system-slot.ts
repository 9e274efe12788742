import type { ActiveRule } from '../../rules/compile'
import type { Clock } from '../../time/clock'
import type { Call } from '../call'
import type { Scope, Slot, Step, Verdict } from '../slot'
import { SystemGuard } from './system-guard'

class SystemStep implements Step<void> {
  constructor(private readonly guards: readonly SystemGuard[]) {}

  check(call: Call, from = 0): Verdict | Promise<Verdict> {
    const { guards } = this
    for (let i = from; i < guards.length; i++) {
      const guard = guards[i]!
      const fits = guard.hasRoom(call) && guard.hasCapacity(call)
      if (typeof fits !== 'boolean') {
        return fits.then((admitted) => (admitted ? this.check(call, i + 1) : guard.object(call)))
      }
      const block = fits ? undefined : guard.object(call)
      if (block) return block
    }
    for (const guard of guards) guard.pass(call)
    return undefined
  }

  /** Other calls may have taken the room while this one was held up. */
  confirm(call: Call): Verdict {
    for (const guard of this.guards) {
      const block = guard.hasRoom(call) ? undefined : guard.object(call)
      if (block) return block
    }
    return undefined
  }

  release(call: Call): void {
    for (const guard of this.guards) guard.release(call)
  }

  start(call: Call): void {
    for (const guard of this.guards) guard.start(call)
  }

  exit(call: Call): void {
    for (const guard of this.guards) guard.exit(call)
  }
}

/** Applies `system` rules. */
export class SystemSlot implements Slot {
  readonly name = 'system'
  private guards = new Map<string, SystemGuard>()

  constructor(private readonly clock: Clock) {}

  load(rules: readonly ActiveRule[]): void {
    const guards = new Map<string, SystemGuard>()
    for (const rule of rules) {
      if (rule.kind !== 'system') continue
      const guard = this.guards.get(rule.id)
      guard?.follow(rule)
      this.guards.delete(rule.id)
      guards.set(rule.id, guard ?? new SystemGuard(rule, this.clock))
    }
    this.close()
    this.guards = guards
  }

  attach({ rules }: Scope): Step | undefined {
    const guards = rules.flatMap(({ id }) => this.guards.get(id) ?? [])
    return guards.length > 0 ? new SystemStep(guards) : undefined
  }

  close(): void {
    for (const guard of this.guards.values()) guard.close()
  }
}
