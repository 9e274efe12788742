import { METHODS } from 'node:http'
import { unescape } from 'node:querystring'

const ROUTE_NAME = /^(?:([A-Za-z-]+)\s+)?(\/.*)$/s

/** Splits `GET /users` or `/users` into method and path. Any other name is no route. */
export function splitRoute(name: string): [method: string | undefined, path: string] | undefined {
  const match = ROUTE_NAME.exec(name)
  return match ? [match[1]?.toUpperCase(), match[2]!] : undefined
}

/** Whether Node's HTTP server knows a method. */
export function isMethod(method: string): boolean {
  return METHODS.includes(method)
}

/** Decodes a segment of a path, leaving bad escapes as they are. */
export function decodeSegment(segment: string): string {
  return segment.includes('%') ? unescape(segment) : segment
}

const HAS_ALIAS = /^\.\.?$|[/\\]/
/** What `new URL(path, base)` takes for a host. */
const HOST = /^[/\\]{2,}[^/\\]+/
const NO_ALIASES: readonly RoutePath[] = []

/** What a file server splits a decoded path at: on POSIX, and on Windows. */
const SEPARATORS = ['/', /[/\\]/]

function segmentsOf(path: string): string[] {
  const segments: string[] = []
  for (const segment of path.split('/')) if (segment !== '') segments.push(decodeSegment(segment))
  return segments
}

/** The path as a URL parser resolves it, which a server may do before it decodes. */
function asUrl(path: string): string {
  const url = new URL('http://host')
  url.pathname = path
  return url.pathname
}

function resolved(segments: readonly string[]): string[] {
  const result: string[] = []
  for (const segment of segments) {
    if (segment === '..') result.pop()
    else if (segment !== '.' && segment !== '') result.push(segment)
  }
  return result
}

function toPath(segments: readonly string[]): string {
  return `/${segments.map((segment) => segment.replace(/[%/]/g, encodeURIComponent)).join('/')}`
}

/**
 * A request's method and path, with every difference taken out that some router overlooks: escapes, and repeated and
 * trailing slashes. Letter case is kept for parameters, and ignored when patterns are matched.
 */
export class RoutePath {
  readonly segments: readonly string[]
  /** Where it leads for a URL parser, and for a file server, which resolves `.` and `..` after decoding it. */
  readonly aliases: readonly RoutePath[] = NO_ALIASES

  constructor(
    readonly method: string | undefined,
    readonly path: string,
    withAliases = true,
  ) {
    const segments = (this.segments = segmentsOf(path))
    const host = withAliases ? HOST.exec(path)?.[0] : undefined
    if (!withAliases || !(host || segments.some((segment) => HAS_ALIAS.test(segment)))) return
    const urls = host ? [path, path.slice(host.length)] : [path]
    const readings = [segments, ...urls.map((url) => segmentsOf(asUrl(url)))].flatMap((start) => [
      resolved(start),
      ...SEPARATORS.map((separator) => resolved(start.flatMap((segment) => segment.split(separator)))),
    ])
    const others = new Set(readings.map(toPath).filter((other) => other !== toPath(segments)))
    this.aliases = Array.from(others, (other) => new RoutePath(method, other, false))
  }

  /** The route in a resource's name, if it has the form of one. */
  static from(name: string): RoutePath | undefined {
    const route = splitRoute(name)
    return route && new RoutePath(...route)
  }

  /** The clean path, in which only `%` and `/` inside a segment are escaped. */
  toString(): string {
    return toPath(this.segments)
  }

  /** Whether a rule for a method covers this request. Routers answer HEAD with the GET handler. */
  hasMethod(method: string | undefined): boolean {
    return method === undefined || method === this.method || (method === 'GET' && this.method === 'HEAD')
  }
}
