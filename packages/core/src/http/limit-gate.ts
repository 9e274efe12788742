import type { EnterOptions, Entry } from '../engine/entry'
import type { KeyValue, Standing } from '../engine/key-desk'
import type { LimitGroup } from '../engine/limit-group'
import type { ActiveRule } from '../rules/active-rule'
import { DeclaredLimit, type LimitOptions } from './declared-limit'
import type { Framework } from './framework'
import { Gate } from './gate'

/** What a `rateLimit` middleware can do besides limiting. */
export interface KeyControls {
  /** Where a client stands with each limit. `key` is what `by` gives for it, such as its address. */
  peek(key: KeyValue): Promise<Standing[]>
  /** Forgets what a client has used, and lifts its ban. */
  reset(key: KeyValue): Promise<void>
}

/** The frames through which Express 4 and 5, and Koa, call middleware. */
const IN_A_REQUEST = /^ +at (?:Layer\.handle|dispatch .*koa-compose)/m
/** For the process, since each such limiter is gone after one request. */
let warnedOfRequest = false

/** The gate behind `rateLimit`. */
export class LimitGate<Context> extends Gate<Context> implements KeyControls {
  readonly group: LimitGroup
  private readonly ipv6Prefix: number | undefined

  /** Throws a `ConfigError` for bad options. */
  constructor(framework: Framework<Context>, given: LimitOptions | DeclaredLimit) {
    const { spillway, options, group, limitsOf } = given instanceof DeclaredLimit ? given : new DeclaredLimit(given)
    super(spillway, framework, options, limitsOf)
    this.group = group
    this.ipv6Prefix = options.ipv6Prefix as number | undefined
    if (!warnedOfRequest && IN_A_REQUEST.test(new Error().stack ?? '')) {
      warnedOfRequest = true
      this.warnOnce(
        'a limiter was made while a request was being handled. One that is made for each request counts nothing. ' +
          'Make it once, and give limits a function if they vary. [WARN_SPILLWAY_MADE_IN_REQUEST]',
      )
    }
  }

  peek(key: KeyValue): Promise<Standing[]> {
    return this.spillway.keys.peek(this.rules(), key, this.ipv6Prefix)
  }

  reset(key: KeyValue): Promise<void> {
    return this.spillway.keys.reset(this.rules(), key, this.ipv6Prefix)
  }

  protected enter(_context: Context, options: EnterOptions, limits: unknown): Entry | Promise<Entry> {
    return this.group.enter(options, limits)
  }

  private rules(): ActiveRule[] {
    return this.group.rulesUnder(this.spillway.book.edition).map(({ active }) => active)
  }
}
