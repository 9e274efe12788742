import { type Connection, type HttpAdapter, queryIn } from '@spillway/core/adapter'
import { pathIn } from '@spillway/core/internal'
import { type Details, type LoggedRequest, parseDetails } from '../logs/logged-request'

/** The details whose names start with `user.` or `body.`, as the object that they are paths in. */
function objectIn(details: Details, root: string): object | undefined {
  let tree: Record<string, unknown> | undefined
  for (const [name, value] of Object.entries(details)) {
    const [first, ...path] = name.split('.')
    if (first !== root) continue
    const leaf = path.pop()!
    let branch = (tree ??= Object.create(null) as Record<string, unknown>)
    for (const key of path) {
      if (typeof branch[key] !== 'object') branch[key] = Object.create(null)
      branch = branch[key] as Record<string, unknown>
    }
    branch[leaf] = value
  }
  return tree
}

/** Shows a logged request to the core's request handler, as a server's adapter shows a live one. */
export class LogAdapter implements HttpAdapter, Connection {
  readonly kind = 'http'
  readonly isTransient = true
  private knownDetails: Details | undefined = undefined
  private knownUser: object | undefined = undefined

  constructor(readonly subject: LoggedRequest) {}

  get remoteAddress(): string {
    return this.subject.address
  }

  get details(): Details {
    return (this.knownDetails ??= parseDetails(this.subject))
  }

  invoke<T>(callback: (...args: never[]) => T): T {
    return (callback as (adapter: LogAdapter) => T)(this)
  }

  connection(): Connection {
    return this
  }

  header(name: string): string | undefined {
    if (name === 'x-forwarded-for') return this.subject.forwardedFor || undefined
    return this.subject.details === '' ? undefined : this.details[`header.${name}`]
  }

  trust(): 'none' {
    return 'none'
  }

  ip(): undefined {
    return undefined
  }

  method(): string {
    return this.subject.method
  }

  url(): string {
    return this.subject.target
  }

  path(): string {
    const { target } = this.subject
    return target.includes('?') || target.includes('#') ? pathIn(target) : target
  }

  query(): unknown {
    return queryIn(this.subject.target)
  }

  params(): undefined {
    return undefined
  }

  body(): unknown {
    return objectIn(this.details, 'body')
  }

  /** The same object each time, since another would mean that the request has signed somebody in. */
  user(): unknown {
    return (this.knownUser ??= objectIn(this.details, 'user'))
  }

  status(): number {
    return this.subject.status
  }

  headersSent(): boolean {
    return false
  }

  // There is no response to write to, and the replay itself ends each request.
  setHeader(): void {}
  setDecision(): void {}
  watch(): void {}
}
