import {
  type Document,
  isAlias,
  isCollection,
  isMap,
  isSeq,
  type Node,
  Pair,
  parseDocument,
  Scalar,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml'
import { isRecord } from '../options'
import type { Rule } from '../rule'
import { fingerprint, pairUp, RULE_LIKENESSES } from './pair-up'

// Why the core has two YAML libraries. Every instance parses each reload on its event loop, where `yaml` would hold up
// requests many times as long as js-yaml does. But js-yaml drops comments, which a save must keep. So js-yaml reads,
// and `yaml` is loaded only to edit a file; `rewrite` reads the result back, in case the two disagree.

type Fields = Readonly<Record<string, unknown>>

const MERGE_KEY = '<<'

/** Text that some reader of YAML would take for another type. */
const LOOKS_TYPED = /^([-+]?[\d.][\w.+-]*|true|false|null|~|<<)$/i
const DURATION = /^[\d.]+(ms|[smhdwy])$/

/** Changes the nodes whose values have changed, and leaves the others with their comments, quotes and layout. */
class Editor {
  /** A copy of each node that an alias refers to, as it was in the old text. */
  private readonly anchored = new Map<Node, Node>()
  /** The node that each alias referred to. */
  private readonly targets = new Map<Node, Node>()

  constructor(private readonly document: Document) {
    const anchors = new Map<string, Node>()
    visit(document, {
      Node: (_key, node) => {
        if (isAlias(node)) this.targets.set(node, anchors.get(node.source)!)
        else if (node.anchor) anchors.set(node.anchor, node)
      },
    })
    for (const target of new Set(this.targets.values())) this.anchored.set(target, this.copy(target))
  }

  list<T>(
    node: YAMLSeq,
    before: readonly T[],
    after: readonly T[],
    likenesses: readonly ((item: T) => unknown)[],
  ): void {
    const items = node.items as Node[]
    // The parser gives the list the comment that stands above its first item.
    if (items[0] && !node.flow && node.commentBefore) {
      items[0].commentBefore = [node.commentBefore, items[0].commentBefore].filter(Boolean).join('\n')
      node.commentBefore = undefined
    }
    const last = items.at(-1)
    const origins = pairUp(before, after, likenesses)
    node.items = after.map((item, i) => {
      const origin = origins[i]
      if (origin !== undefined) return this.change(items[origin]!, before[origin], item)
      return this.create(item, isCollection(last) && last.flow === true)
    })
    if (items.length === 0) node.flow = !after.some(isRecord)
  }

  /** Writes out each alias whose anchor has changed or no longer stands before it. */
  mendAliases(): void {
    const anchors = new Map<string, Node>()
    const intact = new Map<Node, boolean>()
    const isIntact = (target: Node): boolean => {
      if (!intact.has(target)) intact.set(target, String(this.copy(target)) === String(this.anchored.get(target)))
      return intact.get(target)!
    }
    visit(this.document, {
      Node: (_key, node) => {
        if (!isAlias(node)) return void (node.anchor && anchors.set(node.anchor, node))
        const target = this.targets.get(node)!
        if (anchors.get(node.source) === target && isIntact(target)) return undefined
        return keepComments(node, this.copy(this.anchored.get(target)!))
      },
    })
  }

  private change(node: Node, before: unknown, after: unknown): Node {
    if (fingerprint(before) === fingerprint(after)) return node
    if (isMap(node) && isRecord(before) && isRecord(after)) {
      this.map(node, before, after)
    } else if (isSeq(node) && Array.isArray(before) && Array.isArray(after)) {
      this.list(node, before, after, [(item: unknown) => item])
    } else {
      return keepComments(node, this.create(after, true))
    }
    return node
  }

  private map(node: YAMLMap, before: Fields, after: Fields): void {
    const pairs = node.items as Pair<Scalar, Node>[]
    const keyOf = ({ key }: Pair<Scalar, Node>): string => String(isAlias(key) ? this.targets.get(key) : key.value)
    const isMerge = (pair: Pair<Scalar, Node>): boolean => keyOf(pair) === MERGE_KEY && pair.key.type === Scalar.PLAIN
    const has = (fields: Fields, key: string): boolean => Object.hasOwn(fields, key)
    // A merge could bring back a field that was taken out.
    const merges = pairs.some(isMerge) && Object.keys(before).every((key) => has(after, key))

    const kept = pairs.filter((pair) => (isMerge(pair) ? merges : has(after, keyOf(pair))))
    for (const pair of kept) {
      if (!isMerge(pair)) pair.value = this.change(pair.value!, before[keyOf(pair)], after[keyOf(pair)])
    }
    const written = new Set(kept.filter((pair) => !isMerge(pair)).map(keyOf))
    const added = Object.entries(after)
      .filter(([key, value]) => !written.has(key) && !(merges && fingerprint(before[key]) === fingerprint(value)))
      .map(([key, value]) => new Pair(this.create(key, true), this.create(value, true)))
    node.items = [...kept, ...added]
  }

  private create(value: unknown, flow: boolean): Node {
    const node = this.document.createNode(value, { flow, aliasDuplicateObjects: false })
    visit(node, {
      Scalar: (_key, scalar) => {
        const { value } = scalar
        if (typeof value !== 'string') scalar.value = String(value)
        else if (/[\r\n]/.test(value)) scalar.type = Scalar.QUOTE_DOUBLE
        else if (LOOKS_TYPED.test(value) && !DURATION.test(value)) scalar.type = Scalar.QUOTE_SINGLE
      },
    })
    return node
  }

  /** A copy of a node, without anchors, in which aliases are written out as they were in the old text. */
  private copy(node: Node): Node {
    if (isAlias(node)) return this.copy(this.anchored.get(this.targets.get(node)!) ?? this.targets.get(node)!)
    const copy = Object.create(
      Object.getPrototypeOf(node) as object,
      Object.getOwnPropertyDescriptors(node),
    ) as typeof node
    copy.anchor = undefined
    if (isMap(copy))
      copy.items = copy.items.map(({ key, value }) => new Pair(this.copy(key as Node), this.copy(value as Node)))
    else if (isSeq(copy)) copy.items = copy.items.map((item) => this.copy(item as Node))
    return copy
  }
}

function keepComments(from: Node, to: Node): Node {
  return Object.assign(to, { comment: from.comment, commentBefore: from.commentBefore, spaceBefore: from.spaceBefore })
}

/** Puts other rules in the text of a valid YAML rule file. A comment stays with its rule, field or listed value. */
export function editYaml(text: string, before: readonly Rule[], after: readonly Rule[]): string {
  // In the failsafe schema all scalars are text, so those that are left alone are written back as they were typed.
  const document = parseDocument(text, {
    schema: 'failsafe',
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: 'silent',
  })
  const list = isSeq(document.contents) ? document.contents : document.get('rules')
  if (!isSeq(list)) return text
  const editor = new Editor(document)
  editor.list(list, before, after, RULE_LIKENESSES)
  editor.mendAliases()
  // Left to itself, the writer would put the file's last comment behind this mark.
  const endMark = document.directives.docEnd ? '...\n' : ''
  document.directives.docEnd = false
  return document.toString({ lineWidth: 0, singleQuote: true }) + endMark
}
