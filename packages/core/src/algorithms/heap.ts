/** Something that can be in one `Heap`. */
export interface HeapMember {
  /** -1 while it is in none. */
  heapIndex: number
}

/** A binary heap whose members can leave from any place. */
export class Heap<T extends HeapMember> {
  private readonly members: T[] = []

  constructor(private readonly precedes: (one: T, other: T) => boolean) {}

  get first(): T | undefined {
    return this.members[0]
  }

  /** Adds a member, or moves one whose order has changed. */
  place(member: T): void {
    const { members } = this
    let index = member.heapIndex < 0 ? members.length : member.heapIndex
    for (
      let parent = (index - 1) >> 1;
      index > 0 && this.precedes(member, members[parent]!);
      parent = (index - 1) >> 1
    ) {
      this.put(members[parent]!, index)
      index = parent
    }
    for (let child = 2 * index + 1; child < members.length; child = 2 * index + 1) {
      if (child + 1 < members.length && this.precedes(members[child + 1]!, members[child]!)) child++
      if (!this.precedes(members[child]!, member)) break
      this.put(members[child]!, index)
      index = child
    }
    this.put(member, index)
  }

  remove(member: T): void {
    const { heapIndex } = member
    if (heapIndex < 0) return
    const last = this.members.pop()!
    member.heapIndex = -1
    if (last === member) return
    this.put(last, heapIndex)
    this.place(last)
  }

  private put(member: T, index: number): void {
    this.members[index] = member
    member.heapIndex = index
  }
}
