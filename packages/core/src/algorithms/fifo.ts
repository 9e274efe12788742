/** Something that can stand in one `Fifo`. */
export interface Linked<T> {
  previous: T | undefined
  next: T | undefined
}

/** A queue whose members can leave from any place in constant time. */
export class Fifo<T extends Linked<T>> {
  first: T | undefined = undefined
  size = 0
  last: T | undefined = undefined

  push(member: T): void {
    member.previous = this.last
    if (this.last) this.last.next = member
    else this.first = member
    this.last = member
    this.size++
  }

  /** Whether the member was in the queue. */
  remove(member: T): boolean {
    const { previous, next } = member
    if (!previous && this.first !== member) return false
    if (previous) previous.next = next
    else this.first = next
    if (next) next.previous = previous
    else this.last = previous
    member.previous = member.next = undefined
    this.size--
    return true
  }
}
