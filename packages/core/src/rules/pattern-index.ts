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
  collect(segments: readonly string[], depth: number, found: Set<Member<T>>): void {
    for (const member of this.members) found.add(member)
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
    const candidates = new Set([...this.others, ...(this.byName.get(target.resource) ?? [])])
    for (const { segments } of target.routes) this.routes.collect(segments, 0, candidates)
    return [...candidates]
      .filter(({ pattern }) => pattern.matches(target))
      .sort((one, other) => one.order - other.order)
      .map(({ value }) => value)
  }
}
