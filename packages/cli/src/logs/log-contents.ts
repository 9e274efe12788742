import { FORWARDED_FOR, type LoggedRequest, NO_STATUS, parseDetails } from './logged-request'

/** The detail that a selector is read from, if any. */
export function detailFor(selector: string): string | undefined {
  if (selector.startsWith('cookie.')) return 'header.cookie'
  return selector !== FORWARDED_FOR && /^(header\.|user\.|body\.|cost\.|plan$|caller$)/.test(selector)
    ? selector
    : undefined
}

/** Enough to tell an address, with or without a port, from a host's name or a prefix of the line. */
const ADDRESS = /^(?:\d+\.\d+\.\d+\.\d+(?::\d+)?$|\[?[\da-f]*:[\da-f]*:)/i

function hasAddress({ address, forwardedFor }: LoggedRequest): boolean {
  return forwardedFor !== '' || ADDRESS.test(address)
}

function testFor(field: string): (request: LoggedRequest) => boolean {
  const assignment = `${field.slice(field.indexOf('.') + 1)}=`
  if (field === 'ip') return hasAddress
  if (field === 'status') return ({ status }) => status !== NO_STATUS
  if (field === 'duration') return ({ durationMs }) => !Number.isNaN(durationMs)
  if (field === FORWARDED_FOR) return ({ forwardedFor }) => forwardedFor !== ''
  if (field.startsWith('query.'))
    return ({ target }) => target.includes(`?${assignment}`) || target.includes(`&${assignment}`)
  if (field.startsWith('cookie.'))
    return (request) => parseDetails(request)['header.cookie']?.includes(assignment) === true
  return (request) => parseDetails(request)[field] !== undefined
}

/** What is known of a log once it has been read. */
export class LogContents {
  requests = 0
  firstMs = Infinity
  lastMs = -Infinity
  /** Whether no time has a part of a second. */
  inWholeSeconds = true
  withoutDuration = 0
  withoutAddress = 0
  private unseen: { readonly field: string; readonly isIn: (request: LoggedRequest) => boolean }[]

  /** @param fields Those that `lacks` will be asked about. */
  constructor(fields: readonly string[]) {
    this.unseen = fields.map((field) => ({ field, isIn: testFor(field) }))
  }

  add(request: LoggedRequest): void {
    const { timeMs } = request
    this.requests++
    if (timeMs < this.firstMs) this.firstMs = timeMs
    if (timeMs > this.lastMs) this.lastMs = timeMs
    this.inWholeSeconds &&= Number.isInteger(timeMs / 1_000)
    if (Number.isNaN(request.durationMs)) this.withoutDuration++
    if (!hasAddress(request)) this.withoutAddress++
    for (const each of this.unseen) if (each.isIn(request)) this.unseen = this.unseen.filter((other) => other !== each)
  }

  /** Whether no request has a field. */
  lacks(field: string): boolean {
    return this.unseen.some((each) => each.field === field)
  }
}
