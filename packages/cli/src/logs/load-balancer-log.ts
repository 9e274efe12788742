import type { FieldMap } from './field-map'
import { arrivalOf, parseDuration, parseTime } from './log-time'
import { detailsOf, type LogFormat, type LoggedRequest, type SkipReason, statusOf } from './logged-request'
import { methodOf, QUOTED_TEXT, REQUEST_LINE, unescapeLogText, withoutOrigin } from './request-line'

const SECONDS = String.raw`(-1|\d+(?:\.\d+)?)`
const ISO_TIME = String.raw`\d{4}-\d\d-\d\dT\S+`
const LINE = new RegExp(
  [
    // The type, which a Classic Load Balancer lacks; the time; the balancer; the client without its port; the target.
    String.raw`^(?:([a-z\d]+) )?(${ISO_TIME}) \S+ (\S+):\d+ \S+`,
    // The times of the request, the target and the response; the balancer's status; the target's; two sizes.
    String.raw` ${SECONDS} ${SECONDS} ${SECONDS} (\d{3}|-) \S+ \S+ \S+`,
    ` "(?:${REQUEST_LINE}|${QUOTED_TEXT})"`,
    // The user agent; seven fields about TLS and routing; request_creation_time.
    String.raw`(?: "(${QUOTED_TEXT})"(?: \S+ \S+ \S+ "${QUOTED_TEXT}" \S+ \S+ \S+ (${ISO_TIME}Z))?)?`,
  ].join(''),
)

/** The client closed its connection before there was an answer. */
const CLIENT_LEFT = '460'

/** The access logs of AWS's Application and Classic Load Balancers. */
export class LoadBalancerLog implements LogFormat {
  constructor(private readonly fields: FieldMap) {}

  supports(): boolean {
    return false
  }

  parse(line: string): LoggedRequest | SkipReason | undefined {
    const match = LINE.exec(line)
    if (!match) return undefined
    const [, type, time, address = '', toTarget, inTarget, toClient, status, verb = '', url = '', agent = '', created] =
      match
    const target = withoutOrigin(unescapeLogText(url))
    const method = methodOf(verb, target)
    if (!method) return 'have no HTTP request'
    const loggedMs = parseTime(time)
    if (Number.isNaN(loggedMs)) return 'have no valid time'

    // An Application Load Balancer logs when it answered, and a Classic one when the request came. A time of -1, as after
    // a timeout, makes the sum NaN.
    const partsMs = parseDuration(toTarget, 1_000) + parseDuration(inTarget, 1_000) + parseDuration(toClient, 1_000)
    const timeMs = type ? parseTime(created) || arrivalOf(loggedMs, partsMs, false) : loggedMs
    return {
      timeMs,
      durationMs: type && created ? parseDuration(loggedMs - timeMs, 1) : partsMs,
      status: statusOf(status === CLIENT_LEFT ? undefined : status),
      method,
      target,
      address,
      forwardedFor: '',
      details: detailsOf(this.fields.detailsFor(method), (name) =>
        name === 'header.user-agent' ? unescapeLogText(agent) : undefined,
      ),
    }
  }
}
