import { dump, parseEvents } from 'js-yaml'
import { isRecord } from '../../config/options'
import type { Rule } from '../../rules/rule'
import { isSame, pairUp } from './pair-up'
import { nextToken, treeOf, type YamlNode } from './yaml-tree'

// js-yaml drops comments, but it tells where each value is written. So a file is edited as text: what has not changed
// is copied, and each entry of a list or a map takes its comments along.

type Fields = Readonly<Record<string, unknown>>

/** Where a rule comes from: its place in the old list, or its text from `ruleTexts`. Undefined for one with no comments to keep. */
export type RuleOrigin = number | string | undefined
type Origins = readonly RuleOrigin[]

/** An item of a list or a field of a map, as text. */
interface Piece {
  /** The line breaks, comments and indentation before it. Undefined for a new one. */
  readonly gap: string | undefined
  readonly body: string
  /** The comment at the end of its last line. */
  readonly comment: string
}

interface Entry extends Omit<Piece, 'body'> {
  readonly gap: string
  /** Where its dash or its key is. */
  readonly start: number
  readonly key: YamlNode | undefined
  readonly value: YamlNode
}

const LINE_END = /[ \t]*,?([ \t]*#.*)?/y

function isBlock({ kind, style }: YamlNode): boolean {
  return (kind === 'list' || kind === 'map') && style !== 'flow'
}

/** A value on one line. */
function inline(value: unknown, inFlow: boolean): string {
  const options = { lineWidth: -1, noRefs: true, flowLevel: 0, flowBracketPadding: isRecord(value) }
  if (typeof value === 'string' && /[\r\n\u0085\u2028\u2029]/.test(value)) return JSON.stringify(value)
  if (typeof value === 'object' || !inFlow) return dump(value, options).trimEnd()
  return dump([value], options).trimEnd().slice(1, -1)
}

function blockItem(item: unknown, indent: string, origin?: RuleOrigin): string {
  if (typeof origin === 'string') return origin.replace(/\n(?=.)/g, `\n${indent}`)
  if (!isRecord(item)) return `- ${inline(item, false)}`
  const fields = Object.entries(item).map(([key, value]) => `${key}: ${inline(value, false)}`)
  return `- ${fields.join(`\n${indent}  `)}`
}

class Editor {
  /** By name, the anchors that have been written so far. One whose value has changed is undefined. */
  private readonly anchors = new Map<string, YamlNode | undefined>()

  constructor(private readonly text: string) {}

  /** The whole text, with other rules in its list. */
  document(root: YamlNode, before: readonly Rule[], after: readonly Rule[], origins: Origins): string {
    const { text } = this
    if (root.kind === 'map') {
      const entry = this.rulesEntryOf(root)
      const body = this.entry(entry, root, before, after, origins)
      return text.slice(0, entry.start) + body + text.slice(this.endOf(entry.value))
    }
    const editable = after.length > 0 && before.length > 0
    const fresh = after.map((rule, i) => blockItem(rule, '', origins[i])).join('\n') || '[]'
    const body = editable ? this.collection(root, root.contentStart, before, after, origins) : fresh
    return text.slice(0, root.contentStart) + body + text.slice(this.endOf(root))
  }

  /** Each rule of a list in block style, with its comments, as it would stand alone at the start of a line. */
  ruleTexts(root: YamlNode, rules: readonly Rule[]): string[] {
    const holder = root.kind === 'map' ? this.rulesEntryOf(root) : undefined
    const list = holder?.value ?? root
    if (!isBlock(list)) return []
    const indent = new RegExp(`\n {0,${this.indentAt(list.contentStart).length}}`, 'g')
    return this.entriesOf(list, holder ? this.openOf(holder) : list.contentStart).map((entry, i) => {
      const gap = holder || i > 0 ? entry.gap : this.text.slice(0, entry.start).split('\n\n').at(-1)!
      // An editor of its own knows no earlier anchors, and so writes out the aliases to them.
      const body = new Editor(this.text).entry(entry, list, rules[i], rules[i])
      return [...(gap.match(/#.*/g) ?? []), body.replace(indent, '\n') + entry.comment].join('\n')
    })
  }

  private rulesEntryOf(root: YamlNode): Entry {
    return this.entriesOf(root, root.contentStart).find(({ key }) => key!.text === 'rules')!
  }

  /** Where the text of an entry's list or map begins, with any comments above its first item. */
  private openOf({ start, key, value }: Entry): number {
    const lineEnd = this.text.indexOf('\n', key?.end ?? start)
    return isBlock(value) && lineEnd >= 0 ? Math.min(lineEnd, value.contentStart) : value.contentStart
  }

  /** An entry from its dash or key to the end of its value. */
  private entry(entry: Entry, parent: YamlNode, before: unknown, after: unknown, origins?: Origins): string {
    const { text } = this
    const { start, key, value } = entry
    const same = isSame(before, after)
    const editable =
      value.kind === 'list'
        ? Array.isArray(after) && after.length > 0 && value.children.length > 0
        : value.kind === 'map' && isRecord(after) && Object.keys(after).length > 0
    if (editable) {
      const open = this.openOf(entry)
      const body = text.slice(start, open) + this.collection(value, open, before, after, origins)
      if (value.anchor) this.anchors.set(value.anchor, same ? value : undefined)
      return body
    }
    if (same && this.isIntact(value)) {
      if (value.anchor && value.kind !== 'alias') this.anchors.set(value.anchor, value)
      return text.slice(start, value.end)
    }
    const head = key ? `${text.slice(start, key.end)}${key.kind === 'alias' ? ' ' : ''}:` : '-'
    if (isBlock(parent) && Array.isArray(after) && after.some(isRecord)) {
      const indent = `${this.indentAt(start)}  `
      return head + after.map((item, i) => `\n${indent}${blockItem(item, indent, origins?.[i])}`).join('')
    }
    if (!isBlock(value)) return text.slice(start, value.start) + inline(after, !isBlock(parent))
    return `${head} ${inline(after, false)}${/^[^\n#]*?( +#.*)/.exec(text.slice(key?.end ?? start, value.contentStart))?.[1] ?? ''}`
  }

  /** A list or a map, from `open` to its end. */
  private collection(node: YamlNode, open: number, before: unknown, after: unknown, origins?: Origins): string {
    const entries = this.entriesOf(node, open)
    const pieces =
      node.kind === 'list'
        ? this.items(node, entries, before as never[], after as never[], origins)
        : this.fields(node, entries, before as Fields, after as Fields)
    const newLine = `\n${this.indentAt(node.contentStart)}`
    if (isBlock(node)) {
      const onOpenLine = open === node.contentStart
      const gapOf = (gap: string | undefined, i: number): string =>
        i === 0 && onOpenLine ? (gap ?? '').trimStart() : gap || newLine
      return pieces.map(({ gap, body, comment }, i) => gapOf(gap, i) + body + comment).join('')
    }

    const last = entries.at(-1)!
    const tail = this.text.slice(last.value.end, node.end).replace(last.comment, '')
    const usual = /\n *$/.exec(last.gap)?.[0] ?? ' '
    const firstGap = entries[0]!.gap.includes('\n') ? usual : entries[0]!.gap
    const [, opening] = this.lineEndAt(open + 1)
    let result = this.text[open]! + opening
    let afterComment = opening !== ''
    const add = (part: string): void =>
      void (result += afterComment && !/^ *\n/.test(part) ? `${newLine} ${part}` : part)
    pieces.forEach(({ gap, body, comment }, i) => {
      const comma = i < pieces.length - 1 || /^\s*,/.test(tail) ? ',' : ''
      add((gap?.includes('\n') ? gap : i === 0 ? firstGap : usual) + body + comma + comment)
      afterComment = comment !== ''
    })
    add(tail.replace(/^\s*,/, ''))
    return result
  }

  private items(list: YamlNode, entries: Entry[], before: never[], after: never[], origins?: Origins): Piece[] {
    origins ??= pairUp(before, after, [(item) => item])
    return after.map((item, i) => {
      const origin = origins[i]
      if (typeof origin === 'number')
        return { ...entries[origin]!, body: this.entry(entries[origin]!, list, before[origin], item) }
      const asBlock = isBlock(list) && (origin !== undefined || entries.at(-1)!.value.style !== 'flow')
      const body = asBlock ? blockItem(item, this.indentAt(list.contentStart), origin) : inline(item, true)
      return { gap: undefined, body: isBlock(list) && !asBlock ? `- ${body}` : body, comment: '' }
    })
  }

  private fields(map: YamlNode, entries: Entry[], before: Fields, after: Fields): Piece[] {
    const pieces: Piece[] = []
    const written = new Set<string>()
    const isMerge = ({ key }: Entry): boolean => key!.text === '<<' && key!.style === 'plain'
    // A merge could bring back a field that was taken out.
    const mayMerge = Object.keys(before).every((name) => Object.hasOwn(after, name))
    const merges = entries.filter(isMerge)
    const merged = mayMerge && merges.length > 0 && merges.every(({ value }) => this.isIntact(value))
    for (const entry of entries) {
      const name = entry.key!.text
      if (isMerge(entry)) {
        if (merged) pieces.push({ ...entry, body: this.text.slice(entry.start, this.endOf(entry.value)) })
      } else if (Object.hasOwn(after, name) && this.isIntact(entry.key!)) {
        written.add(name)
        pieces.push({ ...entry, body: this.entry(entry, map, before[name], after[name]) })
      }
    }
    for (const [name, value] of Object.entries(after)) {
      if (written.has(name) || (merged && isSame(before[name], value))) continue
      pieces.push({ gap: undefined, body: `${inline(name, true)}: ${inline(value, !isBlock(map))}`, comment: '' })
    }
    return pieces
  }

  private entriesOf(node: YamlNode, open: number): Entry[] {
    const { text } = this
    const { kind, children } = node
    const entries: Entry[] = []
    let at = isBlock(node) ? open : open + 1 + this.lineEndAt(open + 1)[1].length
    for (let i = 0; i < children.length; i++) {
      const key = kind === 'map' ? children[i++] : undefined
      const value = children[i]!
      const start = key?.start ?? nextToken(text, at)
      const gap = text.slice(at, start).replace(/#.*|,/g, (found) => (found === ',' ? '' : found))
      const [rest, comment] = this.lineEndAt(value.end)
      // The last entry within a block has taken the comment already.
      entries.push({ gap, start, key, value, comment: isBlock(value) ? '' : comment })
      at = value.end + (isBlock(node) ? comment : rest).length
    }
    return entries
  }

  /** What follows a value on its line, up to the next: a comma, if any, and then the comment, which is also given apart. */
  private lineEndAt(place: number): [rest: string, comment: string] {
    LINE_END.lastIndex = place
    const [all, comment] = LINE_END.exec(this.text)!
    if (comment === undefined) return [all.includes(',') ? all : '', '']
    return [all, all.includes(`,${comment}`) ? comment : all]
  }

  private endOf(node: YamlNode): number {
    return node.end + (isBlock(node) ? this.lineEndAt(node.end)[1].length : 0)
  }

  private indentAt(place: number): string {
    return ' '.repeat(place - this.text.lastIndexOf('\n', place) - 1)
  }

  /** Whether every alias in a node still refers to what it did. */
  private isIntact(node: YamlNode): boolean {
    if (node.kind === 'alias') return this.anchors.get(node.anchor) === node.target
    return node.children.every((child) => this.isIntact(child))
  }
}

function editorOf(original: string): [Editor, YamlNode] {
  const text = original.replace(/\r\n?/g, '\n')
  return [new Editor(text), treeOf(text, parseEvents(text, {}))]
}

/** Puts other rules in the text of a valid YAML rule file. A comment stays with its rule, field or listed value. */
export function editYaml(original: string, before: readonly Rule[], after: readonly Rule[], origins: Origins): string {
  const [editor, root] = editorOf(original)
  return editor.document(root, before, after, origins)
}

/** The text of each rule in a valid file of Spillway's format, to take its comments to another. None for JSON. */
export function ruleTexts(original: string, rules: readonly Rule[]): string[] {
  const [editor, root] = editorOf(original)
  return editor.ruleTexts(root, rules)
}
