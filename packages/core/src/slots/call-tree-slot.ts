import { OVERFLOW, shortName } from '../stats/resource-stats'
import type { CallTreeNode, Snapshot } from '../stats/snapshot'
import type { Call } from './call'
import type { Scope, Slot, Step } from './slot'

const MAX_NODES = 2_000
const MAX_DEPTH = 16

class Node {
  admitted = 0
  refused = 0
  readonly children = new Map<string, Node>()

  describeChildren(): CallTreeNode[] {
    return Array.from(this.children, ([resource, child]) => {
      return { resource, admitted: child.admitted, refused: child.refused, children: child.describeChildren() }
    })
  }
}

/** Records which resources are called under which, for as long as the engine follows calls. */
export class CallTreeSlot implements Slot {
  readonly name = 'call-tree'
  private readonly root = new Node()
  private size = 0

  private readonly step: Step<void> = {
    start: (call) => void this.nodeOf(call).admitted++,
    refused: (call, { dryRun }) => {
      if (!dryRun) this.nodeOf(call).refused++
    },
  }

  attach({ nested }: Scope): Step | undefined {
    return nested ? this.step : undefined
  }

  report(snapshot: Snapshot): void {
    snapshot.callTree = this.root.describeChildren()
  }

  /** Past MAX_DEPTH, which only recursion reaches, the nearest ancestors stand for the whole path. */
  private nodeOf(call: Call, depth = 1): Node {
    const parent = call.parent && depth < MAX_DEPTH ? this.nodeOf(call.parent, depth + 1) : this.root
    let name = shortName(call.resource)
    if (this.size >= MAX_NODES && !parent.children.has(name)) name = OVERFLOW
    let node = parent.children.get(name)
    if (!node) {
      if (this.size >= MAX_NODES * 2) return parent
      parent.children.set(name, (node = new Node()))
      this.size++
    }
    return node
  }
}
