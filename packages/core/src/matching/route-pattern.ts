import type { MatchFunction, ParamData } from 'path-to-regexp'
import { pathToRegexp } from '../config/libraries'
import { decodeSegment, isMethod, type RoutePath } from './route-path'

const PARAMETER = /^:([A-Za-z_$][\w$]*)$/
const WILDCARD = /^\*([A-Za-z_$][\w$]*)?$/
const SYNTAX = /[:*{}()[\]+?!\\]/

/** `GET /users/:id` or `/api/*`, in the syntax of Express 5, where a wildcard may also go without a name. */
export class RoutePattern {
  /** The leading whole segments, lower-cased; `undefined` stands for a parameter. An index can be built on these. */
  readonly prefix: (string | undefined)[] = []
  /** Whether a path may go on after the prefix. */
  readonly open: boolean
  readonly parameters: readonly string[]
  private readonly positions = new Map<string, number>()
  private readonly wildcard: string | undefined
  /** For a pattern that is more than whole segments, such as `/files/:name.:extension`. */
  private readonly matcher: MatchFunction<ParamData> | undefined

  /** Throws an error that says what is wrong with the pattern. */
  constructor(
    readonly method: string | undefined,
    path: string,
  ) {
    if (method !== undefined && !isMethod(method)) throw new Error(`${method} is not an HTTP method`)
    const braced = /\/\{(\w+)\}/.exec(path)?.[1]
    if (braced) throw new Error(`a parameter is written :${braced}, not {${braced}}`)
    const segments = path.split('/').filter((segment) => segment !== '')
    for (const segment of segments) {
      const name = PARAMETER.exec(segment)?.[1]
      if (name === undefined && SYNTAX.test(segment)) break
      if (name !== undefined) this.positions.set(name, this.prefix.length)
      this.prefix.push(name === undefined ? decodeSegment(segment).toLowerCase() : undefined)
    }

    const rest = segments.slice(this.prefix.length).join('/')
    const wildcard = WILDCARD.exec(rest)
    this.open = rest !== ''
    this.wildcard = wildcard?.[1]
    this.parameters = [...this.positions.keys(), ...(this.wildcard ? [this.wildcard] : [])]
    if (this.open && !wildcard) {
      if (rest.split('*').length > 2) throw new Error('a route may have one wildcard; use { regex } for more')
      const { match, parse, pathToRegexp: compile } = pathToRegexp()
      const tokens = parse(`/${segments.join('/')}`.replace(/\*(?![A-Za-z_$"])/, '{*rest}'))
      this.matcher = match(tokens)
      this.parameters = compile(tokens).keys.map(({ name }) => name)
    }
  }

  matches(route: RoutePath): boolean {
    const { segments } = route
    if (!route.hasMethod(this.method)) return false
    if (this.matcher) return this.matcher(route.toString()) !== false
    if (this.open ? segments.length < this.prefix.length : segments.length !== this.prefix.length) return false
    return this.prefix.every((literal, i) => literal === undefined || literal === segments[i]!.toLowerCase())
  }

  /** A parameter's decoded value in a path that matches. One with aliases may have several, and is charged to each. */
  parameter(route: RoutePath, name: string): string | undefined | (string | undefined)[] {
    if (route.aliases.length === 0) return this.valueIn(route, name)
    return [route, ...route.aliases].filter((each) => this.matches(each)).map((each) => this.valueIn(each, name))
  }

  private valueIn(route: RoutePath, name: string): string | undefined {
    if (this.matcher) {
      const found = this.matcher(route.toString())
      const value = found ? found.params[name] : undefined
      return Array.isArray(value) ? value.join('/') : value
    }
    if (name === this.wildcard) return route.segments.slice(this.prefix.length).join('/')
    return route.segments[this.positions.get(name) ?? -1]
  }
}
