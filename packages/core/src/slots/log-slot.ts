import { shortName } from '../stats/resource-stats'
import type { Cancel, Clock } from '../time/clock'
import type { Call, Objection } from './call'
import type { Slot, Step } from './slot'

const MAX_LINES_A_SECOND = 20

interface Line {
  readonly first: Objection
  count: number
}

/** Users' text stays on its own line, and cannot steer a terminal. */
function quote(text: string): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
  return JSON.stringify(shortName(String(text))).replace(/[\u007f-\u009f\u2028\u2029]/g, escape)
}

function describe({ first: { block, dryRun, key }, count }: Line): string {
  const calls = `${count} ${count === 1 ? 'call' : 'calls'} to ${quote(block.resource)}`
  const example = key ? `, first for ${quote(key)}` : ''
  return `the ${block.kind} rule ${quote(block.rule)} ${dryRun ? 'would have refused' : 'refused'} ${calls}${example}`
}

/** Writes one line a second for each resource and rule that refused, and one for all past the first twenty. */
export class LogSlot implements Slot, Step {
  readonly name = 'log'
  /** By rule, then by resource. */
  private readonly lines = new Map<string, Map<string, Line>>()
  /** The line of the latest refusal, which the next is likely to add to. */
  private latest: Line | undefined
  private size = 0
  private unlisted = 0
  private cancelFlush: Cancel | undefined

  constructor(
    private readonly clock: Clock,
    private readonly write: (line: string) => void,
  ) {}

  attach(): Step {
    return this
  }

  refused(_call: Call, objection: Objection): void {
    const { rule, resource } = objection.block
    const known = this.latest?.first.block
    const line = known?.rule === rule && known.resource === resource ? this.latest : this.lines.get(rule)?.get(resource)
    this.latest = line
    if (line) {
      line.count++
    } else if (this.size < MAX_LINES_A_SECOND) {
      this.lines.set(
        rule,
        (this.lines.get(rule) ?? new Map<string, Line>()).set(resource, { first: objection, count: 1 }),
      )
      this.size++
    } else {
      this.unlisted++
    }
    this.cancelFlush ??= this.clock.schedule(1_000, () => this.flush(), { background: true })
  }

  close(): void {
    this.cancelFlush?.()
    this.flush()
  }

  private flush(): void {
    for (const byResource of this.lines.values()) for (const line of byResource.values()) this.write(describe(line))
    if (this.unlisted > 0) this.write(`other rules and resources refused ${this.unlisted} more calls`)
    this.lines.clear()
    this.latest = undefined
    this.size = this.unlisted = 0
    this.cancelFlush = undefined
  }
}
