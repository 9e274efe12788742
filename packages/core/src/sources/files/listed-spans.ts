import { parseEvents } from 'js-yaml'
import { LISTING_FIELDS } from '../../rules/secret-values'
import { treeOf, type YamlNode } from './yaml-tree'

/** Where a listed value is written, inside any quotes. */
export interface ListedSpan {
  readonly value: string
  readonly start: number
  readonly end: number
}

const resolve = (node: YamlNode): YamlNode => node.target ?? node

/** The scalars that a list has as items, or a map as keys, through any aliases and merges. */
function listedIn(listing: YamlNode): YamlNode[] {
  const { kind, children } = resolve(listing)
  if (kind === 'scalar') return [resolve(listing)]
  if (kind === 'list') return children.flatMap(listedIn)
  return children.flatMap((key, i) => (i % 2 > 0 ? [] : listedIn(key.text === '<<' ? children[i + 1]! : key)))
}

function listedBelow({ kind, children }: YamlNode): YamlNode[] {
  return children.flatMap((child, i) => {
    const isListing = kind === 'map' && i % 2 > 0 && Object.hasOwn(LISTING_FIELDS, children[i - 1]!.text)
    return isListing ? listedIn(child) : listedBelow(child)
  })
}

/** Where a valid rule file has the values of its `allow`, `deny`, `overrides` and `weights`, in the order of the text. */
export function listedSpans(text: string): ListedSpan[] {
  const scalars = new Set(listedBelow(treeOf(text, parseEvents(text, {}))))
  return Array.from(scalars, ({ text: value, contentStart, end }) => {
    const quote = Number(`'"`.includes(text[contentStart]!))
    return { value, start: contentStart + quote, end: end - quote }
  }).sort((one, other) => one.start - other.start)
}
