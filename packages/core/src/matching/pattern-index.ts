import type { ResourcePattern, Target } from './resource-pattern'

interface Member<T> {
  readonly pattern: ResourcePattern
  readonly value: T
  readonly order: number
}

class Branch<T> {
  readonly members: Member<T>[] = []
  /** By lower-cased segment; `undefined` leads to the patterns that have a parameter there. */
  children: Map<string | undefined, Branch<T>> | undefined

  child(segment: string | undefined): Branch<T> {
    this.children ??= new Map()
    let child = this.children.get(segment)
    if (!child) this.children.set(segment, (child = new Branch()))
    return child
  }

  /** Adds the members whose prefix a path starts with. */
  collect(segments: readonly string[], depth: number, found: Member<T>[]): void {
    for (const member of this.members) found.push(member)
    if (!this.children || depth === segments.length) return
    this.children.get(segments[depth]!.toLowerCase())?.collect(segments, depth + 1, found)
    this.children.get(undefined)?.collect(segments, depth + 1, found)
  }
}

/** Finds the patterns that match a call without trying those for other names and routes. Each regex is tried. */
export class PatternIndex<T> {
  private readonly byName = new Map<string, Member<T>[]>()
  private readonly routes = new Branch<T>()
  private readonly others: Member<T>[] = []
  private size = 0

  add(pattern: ResourcePattern, value: T): void {
    const member = { pattern, value, order: this.size++ }
    if (pattern.route) {
      pattern.route.prefix.reduce((branch, segment) => branch.child(segment), this.routes).members.push(member)
    } else if (pattern.name === undefined) {
      this.others.push(member)
    } else if (!this.byName.get(pattern.name)?.push(member)) {
      this.byName.set(pattern.name, [member])
    }
  }

  /** The values whose patterns match, in the order in which they were added. */
  find(target: Target): T[] {
    if (this.size === 0) return []
    const candidates = [...this.others, ...(this.byName.get(target.resource) ?? [])]
    for (const { segments } of target.routes) this.routes.collect(segments, 0, candidates)
    // A path and its template lead to the same members, which sorting puts side by side.
    if (candidates.some(({ order }, i) => i > 0 && order < candidates[i - 1]!.order)) {
      candidates.sort((one, other) => one.order - other.order)
    }
    const found: T[] = []
    for (let i = 0; i < candidates.length; i++) {
      const member = candidates[i]!
      if (member !== candidates[i + 1] && member.pattern.matches(target)) found.push(member.value)
    }
    return found
  }
}
