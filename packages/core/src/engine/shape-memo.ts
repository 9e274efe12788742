const MAX_NODES = 20_000
const END_OF_ITEM = Symbol('end of item')

class Node<T> {
  value: T | undefined = undefined
  children: Map<unknown, Node<T>> | undefined = undefined
}

/**
 * Remembers a result for a list of plain objects by their contents, so that a function may return a fresh literal on
 * every request, or change an object that it returned before. Nested objects and functions compare by identity.
 */
export class ShapeMemo<T> {
  private root = new Node<T>()
  private size = 0

  get(items: readonly unknown[], make: () => T): T {
    if (this.size >= MAX_NODES) {
      this.root = new Node()
      this.size = 0
    }
    let node = this.root
    for (const item of items) {
      if (typeof item !== 'object' || item === null) return make()
      for (const name in item) node = this.child(this.child(node, name), (item as Record<string, unknown>)[name])
      node = this.child(node, END_OF_ITEM)
    }
    return (node.value ??= make())
  }

  private child(node: Node<T>, key: unknown): Node<T> {
    let child = node.children?.get(key)
    if (!child) {
      ;(node.children ??= new Map()).set(key, (child = new Node()))
      this.size++
    }
    return child
  }
}
