import { type ClientAddress, networkOf } from './address'
import { detach } from '../algorithms/detach'

/** A part of a call that tells budgets apart. */
export type SelectorName =
  'ip' | 'caller' | 'resource' | `${'header' | 'query' | 'param' | 'cookie' | 'body' | 'user' | 'arg'}.${string}`

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- an engine's rule may meet any framework's request
export type AnySubject = any

/** A function gets what the framework's other callbacks get, or the call where there is no request. It may be async. */
export type Selector<Subject = AnySubject, Rest extends unknown[] = AnySubject[]> =
  SelectorName | ((subject: Subject, ...rest: Rest) => unknown)

/** One budget for each value of a selector, or for each combination of several. */
export type By<Subject = AnySubject, Rest extends unknown[] = AnySubject[]> =
  Selector<Subject, Rest> | readonly Selector<Subject, Rest>[]

/** The parts of a request that rules can count by. Each transport implements it. */
export interface RequestFacts {
  /** The request itself. */
  readonly subject: unknown
  /** Calls a `by` function. Without this, it gets `subject` alone. */
  invoke?<T>(callback: (...args: never[]) => T): T
  address(): ClientAddress | undefined
  /** @param name In lower case. */
  header(name: string): unknown
  query(name: string): unknown
  cookie(name: string): unknown
  /** A parameter as the router found it, for a limit that has no pattern of its own. */
  param(name: string): unknown
  body(): unknown
  user(): unknown
  /** The name of its route, such as `GET /users/:id`. */
  resource?(): string
  /** The size of the IPv6 network that counts as one client, unless it is the default. */
  readonly ipv6Prefix?: number | undefined
  /** Whether it is a browser's CORS preflight. */
  isPreflight?(): boolean
  /** Whether it is the first request on its connection. */
  opensConnection?(): boolean
  /** Aborts when the client gives up. Asked for only when a call must wait. */
  signal(): AbortSignal | undefined
}

/** What a key is built from: a call, or a look-up that stands in for one. */
export interface KeySource {
  readonly resource: string
  readonly caller: string | undefined
  /** The path that route patterns take parameters from. */
  readonly route?: unknown
  readonly args?: readonly unknown[] | undefined
  readonly request?: RequestFacts | undefined
  /** What the rules' `by` functions gave for this call. */
  readonly computed?: ReadonlyMap<unknown, unknown> | undefined
  /** For a look-up: the value of each selector in turn. For `createLimiter`: the key. */
  readonly given?: readonly string[] | undefined
  readonly ipv6Prefix?: number | undefined
  address(): ClientAddress | undefined
  isPreflight?(): boolean
}

/** A rule's own route pattern, from which `param.NAME` is read. */
export interface ParamSource {
  parameter(route: unknown, name: string): unknown
}

/** The most budgets that one call may be charged to by one rule. */
export const MAX_VALUES = 32

const SELECTOR = /^(?:(ip|caller|resource)|(header|query|param|cookie|body|user)\.(\S.*)|(arg)\.(-?\d+(?:\..+)?))$/i

/** A selector in its one spelling, or undefined if the text is none. */
export function cleanSelector(text: string): string | undefined {
  const [source, name] = SELECTOR.exec(text.trim())?.slice(1).filter(Boolean) ?? []
  const lowerCased = source?.toLowerCase()
  if (name === undefined) return lowerCased
  return `${lowerCased}.${lowerCased === 'header' ? name.toLowerCase() : name}`
}

/** Whether the values that a selector reads from this source may be credentials. */
export function isSecretSource(source: string): boolean {
  return !['ip', 'caller', 'resource', 'param'].includes(source)
}

function mayGiveAddress(source: string): boolean {
  return source === 'header' || source === 'function'
}

/** Joins values so that different ones never give the same text. */
export function joinValues(values: readonly string[]): string {
  let joined = ''
  for (let i = 0; i < values.length; i++) {
    const value = values[i]!
    joined += (i > 0 ? '|' : '') + (/[|\\]/.test(value) ? value.replace(/[|\\]/g, '\\$&') : value)
  }
  return joined
}

/** The values that were joined. */
export function splitValues(joined: string): string[] {
  return Array.from(`${joined}|`.matchAll(/((?:[^|\\]|\\.)*)\|/gs), ([, value]) => value!.replace(/\\(.)/gs, '$1'))
}

/** What all values that cannot be read count as, so that none of them escapes its rule. */
const UNREADABLE = '[object]'

function dig(value: unknown, path: readonly string[]): unknown {
  try {
    for (const key of path) value = (value as Record<string, unknown> | null | undefined)?.[key]
    return value
  } catch {
    return UNREADABLE
  }
}

/** Values compare as text. A client can shape an object so that it has none, and all such objects count as one. */
function toText(value: unknown): string {
  if (typeof value === 'string') return value
  if (value === undefined || value === null) return ''
  try {
    const text = (value as { toString(): string }).toString()
    return text === '[object Object]' ? JSON.stringify(value) : String(text)
  } catch {
    return UNREADABLE
  }
}

type Reader = (call: KeySource, pattern: ParamSource | undefined) => unknown

function readerOf(source: string, name: string): Reader {
  const path = name.split('.')
  switch (source) {
    case 'caller':
      return (call) => call.caller
    case 'resource':
      return (call) => call.request?.resource?.() ?? call.resource
    case 'header':
    case 'query':
    case 'cookie':
      return (call) => call.request?.[source](name)
    case 'body':
    case 'user':
      return (call) => dig(call.request?.[source](), path)
    case 'param':
      return ({ route, request }, pattern) => (pattern && route ? pattern.parameter(route, name) : request?.param(name))
    default: {
      const index = Number(path.shift())
      return ({ args }) => dig(args?.[index < 0 ? args.length + index : index], path)
    }
  }
}

/**
 * What `ip` stands for: a client's network, or its whole address. The others are for a list that names no `by`: the address
 * and failing it the caller, where calls may not be requests; and both, where a deny list has names among its addresses.
 */
export type AddressForm = 'key' | 'full' | 'full-or-caller' | 'full-and-caller'

function addressReader(form: AddressForm): Reader {
  if (form === 'full-and-caller') return (call) => [call.address()?.full, call.caller]
  return form === 'full-or-caller' ? (call) => call.address()?.full ?? call.caller : (call) => call.address()?.[form]
}

/** HTTP lets a client write the name of a scheme in any case, and put any number of spaces after it. */
function cleanCredentials(text: string): string {
  return text.replace(/^(?:(bearer|basic|token)|(\S+))\s+/i, (_, usual: string | undefined, other: string) =>
    usual ? `${usual[0]!.toUpperCase()}${usual.slice(1).toLowerCase()} ` : `${other} `,
  )
}

/** One selector of a `by`. */
class Part {
  readonly source: string
  private readonly read: Reader
  private readonly isCredentials: boolean

  constructor(
    selector: Selector,
    private readonly index: number,
    addresses: AddressForm,
  ) {
    this.isCredentials = selector === 'header.authorization'
    if (typeof selector === 'function') {
      this.source = 'function'
      this.read = (call) => call.computed?.get(selector)
      return
    }
    const [source = '', ...path] = selector.split('.')
    this.source = source
    this.read = source === 'ip' ? addressReader(addresses) : readerOf(source, path.join('.'))
  }

  normalize(text: string): string {
    if (this.isCredentials) return cleanCredentials(text)
    return this.source === 'body' ? text.trim().toLowerCase() : text
  }

  /** Empty text when the value is missing. A list is cut short once it is too long. */
  values(call: KeySource, pattern: ParamSource | undefined): string | string[] {
    const value = call.given && this.source !== 'ip' ? call.given[this.index] : this.read(call, pattern)
    const isClean = this.source === 'ip' || (this.source === 'header' && !this.isCredentials)
    if (isClean && typeof value === 'string') return value
    if (!Array.isArray(value)) return detach(this.normalize(toText(value)))
    const distinct = new Set<string>()
    for (let i = 0; i < value.length && distinct.size <= MAX_VALUES; i++) {
      const text = this.normalize(toText(value[i]))
      if (text !== '') distinct.add(detach(text))
    }
    return distinct.size === 0 ? '' : [...distinct]
  }
}

/** A rule's `by`, ready to read calls. */
export class KeySelector {
  /** For the rule's identity and label. */
  readonly text: string
  readonly functions: readonly ((subject: unknown) => unknown)[]
  /** Whether its values may be credentials. */
  readonly secret: boolean
  /** Whether it tells clients apart, rather than the things that they ask for. */
  readonly perClient: boolean
  /** The number of its selectors. */
  readonly size: number
  /** The place of `ip` among them, or -1. */
  readonly addressIndex: number
  readonly usesCaller: boolean
  readonly usesBody: boolean
  /** Where each of its values comes from, such as `ip` or `body`. */
  readonly sources: readonly string[]
  private readonly parts: readonly Part[]
  private readonly mayGiveAddress: boolean

  constructor(by: By, addresses: AddressForm = 'key') {
    const selectors = [by].flat()
    this.parts = selectors.map((selector, i) => new Part(selector, i, addresses))
    this.text = selectors.map((selector) => (typeof selector === 'function' ? 'function' : selector)).join('+')
    this.functions = selectors.filter((selector) => typeof selector === 'function')
    this.secret = this.parts.some(({ source }) => isSecretSource(source))
    this.perClient = this.parts.some(({ source }) => !['resource', 'param', 'arg'].includes(source))
    this.size = selectors.length
    this.addressIndex = selectors.indexOf('ip')
    this.usesCaller = selectors.includes('caller') || addresses.endsWith('caller')
    this.sources = this.parts.map(({ source }) => source)
    this.usesBody = this.sources.includes('body')
    this.mayGiveAddress = this.sources.some(mayGiveAddress)
  }

  /** The call's value; a list if it has several, and longer than MAX_VALUES if too many; empty text if it has none. */
  values(call: KeySource, pattern: ParamSource | undefined): string | string[] {
    if (this.parts.length === 1) return this.parts[0]!.values(call, pattern)
    const values = this.parts.map((part) => part.values(call, pattern))
    if (values.includes('')) return ''
    if (values.every((value) => typeof value === 'string')) return joinValues(values)
    let combinations: string[][] = [[]]
    for (const value of values) {
      combinations = combinations
        .flatMap((head) => [value].flat().map((text) => [...head, text]))
        .slice(0, MAX_VALUES + 1)
    }
    return combinations.map(joinValues)
  }

  /** What a value is counted as. An IPv6 address from a header or a function stands for its network, as under `ip`. */
  countedAs(value: string, source: KeySource): string {
    if (!this.mayGiveAddress || !value.includes(':')) return value
    const { ipv6Prefix } = source
    if (this.size === 1) return networkOf(value, ipv6Prefix)
    const group = (text: string, i: number): string =>
      mayGiveAddress(this.sources[i]!) ? networkOf(text, ipv6Prefix) : text
    return joinValues(splitValues(value).map(group))
  }

  /** Whether a call has a user, and that user lacks a value that is read from it. */
  hasIncompleteUser(call: KeySource): boolean {
    const lacks = this.parts.some((part) => part.source === 'user' && part.values(call, undefined) === '')
    return lacks && Boolean(call.request?.user())
  }

  /** A value that a rule lists, as a call would give it. Several parts are written with `|` between them. */
  normalize(text: string): string {
    if (this.parts.length === 1) return this.parts[0]!.normalize(text)
    const values = text.split('|').map((value, i) => this.parts[i]?.normalize(value) ?? value)
    return values.length === 1 ? values[0]! : joinValues(values)
  }
}
