import type { FieldMap } from './field-map'
import { CADDY, type JsonLayout, NGINX, PINO } from './json-layouts'
import { arrivalOf, isInWholeSeconds, parseDuration, parseTime } from './log-time'
import {
  detailsOf,
  FORWARDED_FOR,
  type LogFormat,
  type LoggedRequest,
  type SkipReason,
  statusOf,
  textOf,
} from './logged-request'
import { methodOf, REQUEST_LINE, withoutOrigin } from './request-line'

type Entry = Readonly<Record<string, unknown>>
type Getter = (entry: Entry) => unknown

const WHOLE_REQUEST_LINE = new RegExp(`^${REQUEST_LINE}$`)

function isObject(value: unknown): value is Entry {
  return typeof value === 'object' && value !== null
}

/** Follows a dotted path. A name may have dots of its own, as `url.path` has in some logs. */
function getterOf(path: string): Getter {
  const dot = path.indexOf('.')
  if (dot < 0) return (entry) => entry[path]
  const first = path.slice(0, dot)
  const rest = getterOf(path.slice(dot + 1))
  return (entry) => {
    const inner = entry[first]
    return isObject(inner) ? rest(inner) : entry[path]
  }
}

/** Reads the fields of one layout. */
class LayoutReader {
  readonly durationUnitMs: number
  private readonly getters = new Map<string, readonly Getter[]>()

  constructor(
    private readonly layout: JsonLayout,
    private readonly fields: FieldMap,
  ) {
    this.durationUnitMs = fields.durationUnitMs || layout.durationUnitMs
  }

  read(entry: Entry, name: string): unknown {
    for (const get of this.getters.get(name) ?? this.prepare(name)) {
      const value = get(entry)
      if (value !== undefined) return value
    }
    return undefined
  }

  private prepare(name: string): readonly Getter[] {
    const { layout, fields } = this
    const source = fields.sources.get(name)
    const usual = name.startsWith('header.') ? layout.headerPaths(name.slice('header.'.length)) : layout.paths[name]
    return this.getters.getOrInsert(name, (source === undefined ? (usual ?? []) : [source]).map(getterOf))
  }
}

/** One JSON object a line. */
export class JsonLog implements LogFormat {
  private readonly pino: LayoutReader
  private readonly caddy: LayoutReader
  private readonly nginx: LayoutReader

  constructor(private readonly fields: FieldMap) {
    this.pino = new LayoutReader(PINO, fields)
    this.caddy = new LayoutReader(CADDY, fields)
    this.nginx = new LayoutReader(NGINX, fields)
  }

  supports(): boolean {
    return true
  }

  parse(line: string): LoggedRequest | SkipReason | undefined {
    if (!line.startsWith('{')) return undefined
    let entry: Entry
    try {
      entry = JSON.parse(line) as Entry
    } catch {
      return undefined
    }
    if (!isObject(entry.req)) return this.requestIn(entry, isObject(entry.request) ? this.caddy : this.nginx)
    // All that a handler logs has the request too. pino-http's own line is the last, and Fastify's the first.
    const isEnd = 'responseTime' in entry || this.pino.read(entry, 'status') !== undefined
    const counts = isEnd || entry.msg === 'incoming request'
    return counts ? this.requestIn(entry, this.pino) : 'have no HTTP request'
  }

  private requestIn(entry: Entry, reader: LayoutReader): LoggedRequest | SkipReason {
    const requestLine = reader.read(entry, 'request')
    // Unless `--field` says otherwise the request line wins: it has the query, which nginx's `$uri` lacks.
    const parts = typeof requestLine === 'string' ? WHOLE_REQUEST_LINE.exec(requestLine) : undefined
    const { sources } = this.fields
    const url = parts && !sources.has('url') ? parts[2]! : textOf(reader.read(entry, 'url'))
    const verb = parts && !sources.has('method') ? parts[1]! : textOf(reader.read(entry, 'method')).toUpperCase()
    const target = withoutOrigin(url)
    const method = methodOf(verb, target)
    if (!method) return 'have no HTTP request'

    const durationMs = parseDuration(reader.read(entry, 'duration'), reader.durationUnitMs)
    const end = reader.read(entry, 'time')
    const timeMs = sources.has('start')
      ? parseTime(reader.read(entry, 'start'))
      : arrivalOf(parseTime(end), durationMs, isInWholeSeconds(end))
    if (Number.isNaN(timeMs)) return 'have no valid time'
    return {
      timeMs,
      durationMs,
      status: statusOf(textOf(reader.read(entry, 'status'))),
      method,
      target,
      address: textOf(reader.read(entry, 'ip')),
      forwardedFor: textOf(reader.read(entry, FORWARDED_FOR)),
      details: detailsOf(this.fields.detailsFor(method), (name) => reader.read(entry, name)),
    }
  }
}
