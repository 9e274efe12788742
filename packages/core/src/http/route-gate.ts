import { BoundedCache } from '../engine/bounded-cache'
import type { Edition, Path } from '../engine/edition'
import type { EnterOptions, Entry } from '../engine/entry'
import type { Spillway } from '../engine/spillway'
import { field } from '../rules/fields'
import { detach } from '../rules/keys'
import { type Fields, parseOptions } from '../rules/options'
import type { Target } from '../rules/resource-pattern'
import { RoutePath } from '../rules/route-path'
import { SPILLWAY_FIELD } from './declared-limit'
import type { Framework } from './framework'
import { type Admission, Gate } from './gate'
import { GATE_FIELDS, type GateOptions, type RequestCallback } from './gate-options'
import { peek } from './peek'
import { assertOnePath } from './request-target'

/** The one label of all requests that match no route. */
const UNMATCHED = '(unmatched)'
/** For each method. */
const MAX_CACHED_PATHS = 2_000
const MAX_CACHED_PATH_LENGTH = 256
/** One with no wildcard, alternative or regex, so that its segments are those of every path that reaches it. */
const PLAIN_TEMPLATE = /^[^*|{?(\\]*$/
/** Where a request notes the engines that have decided on it. */
const DECIDED_BY = Symbol('spillway.decidedBy')

/** What `protect` takes in any framework. */
export interface ProtectOptions<Args extends unknown[] = never[]> extends GateOptions<Args> {
  /** Who is calling, for rules with `caller` and for access lists. Take it from something that a client cannot forge. */
  readonly caller?: RequestCallback<Args, string | null | undefined>
}

/** The fields of `ProtectOptions`. */
export const PROTECT_FIELDS: Fields = { ...GATE_FIELDS, caller: field.optional(field.callback()) }

/** The gate behind `protect`: each request is an inbound call, named for its route. */
export class RouteGate<Context> extends Gate<Context> {
  private edition: Edition | undefined
  private readonly pathsByMethod = new Map<string, BoundedCache<Path>>()

  /** Throws a `ConfigError` for bad options. */
  constructor(framework: Framework<Context>, spillway: Spillway, given: ProtectOptions = {}) {
    parseOptions('protect arguments', { spillway: SPILLWAY_FIELD }, { spillway })
    const options = parseOptions('protect options', PROTECT_FIELDS, given)
    super(spillway, framework, options, options.caller)
  }

  /** A request that meets the same engine twice, on the app and on a router, is counted once. */
  override admit(context: Context): Admission | Promise<Admission> {
    const decidedBy = this.framework.locals(context)[DECIDED_BY] as Spillway[] | undefined
    if (decidedBy?.includes(this.spillway)) return 'skipped'
    // Before `skip`, which may go by the path too.
    assertOnePath(peek(this.framework.request(context), 'url')!)
    return super.admit(context)
  }

  protected enter(
    context: Context,
    { cost, priority, request }: EnterOptions,
    caller: unknown,
  ): Entry | Promise<Entry> {
    const locals = this.framework.locals(context)
    const decidedBy = locals[DECIDED_BY] as Spillway[] | undefined
    locals[DECIDED_BY] = decidedBy ? [...decidedBy, this.spillway] : [this.spillway]
    const { chain, target } = this.pathOf(context)
    return chain.enter(target, { cost, priority, request, caller: caller as string | undefined })
  }

  /** The path of a target's requests. */
  protected pathFor(edition: Edition, target: Target): Path {
    return { target, chain: edition.chainOf(target) }
  }

  protected pathOf(context: Context): Path {
    const { edition } = this.spillway.book
    if (edition !== this.edition) this.pathsByMethod.clear()
    this.edition = edition
    const method = peek(this.framework.request(context), 'method')!
    const path = this.framework.path(context)
    let paths = this.pathsByMethod.get(method)
    if (!paths) this.pathsByMethod.set(method, (paths = new BoundedCache(MAX_CACHED_PATHS)))
    const known = paths.get(path)
    if (known) return known

    const own = new RoutePath(method, detach(path))
    const template = this.framework.route(context)
    // The template is matched too, so a rule holds for whatever the router lets through to its route.
    const routes =
      template !== undefined && PLAIN_TEMPLATE.test(template) ? [own, new RoutePath(method, template)] : [own]
    const label = template === undefined ? UNMATCHED : `${method === 'HEAD' ? 'GET' : method} ${template}`
    // Where the routes are out of sight, as in a sub-app, a rule's pattern says more.
    const vague = template === undefined || template.endsWith('/*')
    const resource = (vague && edition.patternOf({ resource: label, inbound: true, routes })) || label
    const found = this.pathFor(edition, { resource, inbound: true, routes })
    return path.length <= MAX_CACHED_PATH_LENGTH ? paths.set(own.path, found) : found
  }
}
