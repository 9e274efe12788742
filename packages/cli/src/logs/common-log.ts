import { type FieldMap, JSON_ONLY_FIELDS } from './field-map'
import { arrivalOf, COMMON_TIME, parseCommonTime, parseDuration, parseTime } from './log-time'
import {
  detailsOf,
  FORWARDED_FOR,
  type LogFormat,
  type LoggedRequest,
  type SkipReason,
  statusOf,
  textOf,
} from './logged-request'
import { methodOf, QUOTED_TEXT, REQUEST_LINE, unescapeLogText, withoutOrigin } from './request-line'

/** Apache's `vhost_combined` starts with the server's name and port. */
const VIRTUAL_HOST = String.raw`(?:[\w.-]+:\d+ (?!- ))?`
/** As far as the status. A line that is cut short after that still gives a request. */
const HEAD = new RegExp(
  String.raw`${VIRTUAL_HOST}(\S+) \S+ ([^[]+) \[(?:${COMMON_TIME}|(\d{4}-[^\]]+))\] "(?:${REQUEST_LINE}|${QUOTED_TEXT})" (\d{3}|-)(?= |$)`,
  'y',
)
/** The size and, in the combined format, the referrer and the user agent. */
const TAIL = new RegExp(String.raw` \S+(?: "(${QUOTED_TEXT})" "(${QUOTED_TEXT})(?:"|\\?$))?`, 'y')

// What follows those is each site's own. These are found with no `--field`.
/** In nginx's `main` format. */
const ADDRESS_LIST = /^ "((?:[^"]*[ ,])?(?:\d+\.\d+\.\d+\.\d+|[\da-f]*:[\da-f]*:[\da-f:.]*))"/i
const LABELLED_SECONDS = / (?:rt|request_time)="?(\d+\.\d+)/
const LABELLED_MS = / (\d+(?:\.\d+)?) ?ms(?= |$)/
/** As nginx writes `$request_time`. */
const BARE_SECONDS = / "?(\d{1,5}\.\d{3})"?(?= |$)/
const EXTRA_FIELD = new RegExp(String.raw` +(?:([\w.-]+)=)?(?:"(${QUOTED_TEXT})"|(\S*))`, 'gy')

const GUESSED_DURATION =
  'A number with three decimals at the end of the lines was read as the duration in seconds, as nginx writes it. ' +
  'If it is something else, name the duration, as in --field duration=1:ms.'

const STANDARD_SOURCES = new Map([
  ['header.referer', 'http_referer'],
  ['header.user-agent', 'http_user_agent'],
])

/** The common and combined formats of nginx, Apache and morgan. */
export class CommonLog implements LogFormat {
  private readonly sources: ReadonlyMap<string, string>
  /** Whether anything is read that needs the line split into all its fields, which is slow. */
  private readonly readsFields: boolean

  constructor(
    private readonly fields: FieldMap,
    private readonly notes: Set<string>,
  ) {
    this.sources = new Map([...STANDARD_SOURCES, ...fields.sources])
    this.readsFields = fields.sources.size > 0 || fields.detailsFor('GET').some((name) => STANDARD_SOURCES.has(name))
  }

  supports(field: string): boolean {
    return !JSON_ONLY_FIELDS.includes(field)
  }

  parse(line: string): LoggedRequest | SkipReason | undefined {
    HEAD.lastIndex = 0
    const head = HEAD.exec(line)
    if (!head) return undefined
    const target = withoutOrigin(unescapeLogText(head[8] ?? ''))
    const method = methodOf(head[7] ?? '', target)
    if (!method) return 'have no HTTP request'
    const isoTime = head[6]
    const loggedMs = isoTime ? parseTime(isoTime) : parseCommonTime(head[3]!, head[4]!, head[5]!)
    if (Number.isNaN(loggedMs)) return 'have no valid time'

    TAIL.lastIndex = HEAD.lastIndex
    const extra = TAIL.test(line) ? line.slice(TAIL.lastIndex) : ''
    const named = this.readsFields ? this.fieldsIn(line, head[2]!, extra) : undefined
    const { sources, durationUnitMs } = this.fields
    const durationMs = named?.has('duration')
      ? parseDuration(named.get('duration'), durationUnitMs)
      : this.durationIn(extra)
    // Only Apache gives a duration in microseconds, and it logs when a request began.
    const isArrival = sources.has('duration') && durationUnitMs < 1
    return {
      timeMs: isArrival ? loggedMs : arrivalOf(loggedMs, durationMs, !(isoTime ?? head[4]!).includes('.')),
      durationMs,
      status: statusOf(head[9]),
      method,
      target,
      address: textOf(named?.get('ip') ?? head[1]),
      forwardedFor: textOf(named?.get(FORWARDED_FOR) ?? (extra && ADDRESS_LIST.exec(extra)?.[1])),
      details: named ? detailsOf(this.fields.detailsFor(method), (name) => named.get(name)) : '',
    }
  }

  /** The value of each field that has a source. The extra fields go by their places, from 1, and by their labels. */
  private fieldsIn(line: string, user: string, extra: string): Map<string, string> {
    TAIL.lastIndex = HEAD.lastIndex
    const tail = TAIL.exec(line)
    const values = new Map<string, string | undefined>()
      .set('remote_user', user)
      .set('http_referer', tail?.[1])
      .set('http_user_agent', tail?.[2])
    let place = 0
    for (const [, label, quoted, bare] of extra.matchAll(EXTRA_FIELD)) {
      values.set(String(++place), quoted ?? bare)
      if (label) values.set(label, quoted ?? bare)
    }
    const named = new Map<string, string>()
    for (const [name, source] of this.sources) named.set(name, unescapeLogText(values.get(source) ?? ''))
    return named
  }

  private durationIn(extra: string): number {
    if (extra === '') return NaN
    const seconds = LABELLED_SECONDS.exec(extra)?.[1]
    if (seconds) return parseDuration(seconds, 1_000)
    const milliseconds = LABELLED_MS.exec(extra)?.[1]
    if (milliseconds) return parseDuration(milliseconds, 1)
    const bare = BARE_SECONDS.exec(extra)?.[1]
    if (bare) this.notes.add(GUESSED_DURATION)
    return parseDuration(bare, 1_000)
  }
}
