import { field } from '../config/fields'
import { type Fields, parseOptions } from '../config/options'
import type { Stage } from '../engine/compiled-rules'
import type { Spillway } from '../engine/spillway'
import {
  defaultsOf,
  HANDLER_FIELDS,
  type HandlerOptions,
  type RequestCallback,
  SPILLWAY_FIELD,
} from './handler-options'
import { type Policy, RequestHandler } from './request-handler'
import { Routes } from './routes'

/** What `protect` takes in any framework. */
export interface ProtectOptions<Args extends unknown[] = never[]> extends HandlerOptions<Args> {
  /** Who is calling, for rules with `caller` and for access lists. Take it from something that a client cannot forge. */
  readonly caller?: RequestCallback<Args, string | null | undefined>
}

/** The fields of `ProtectOptions`. */
export const PROTECT_FIELDS: Fields = { ...HANDLER_FIELDS, caller: field.optional(field.callback()) }

const SKIPPED_ACCESS =
  'skip has let a request pass that access rules apply to. Those by ip were applied all the same, and the others were ' +
  'left to a later protect. If there is none, they do not hold for skipped requests. [WARN_SPILLWAY_ACCESS_SKIPPED]'

/**
 * Makes the handler behind `protect`: each request is an inbound call, named for its route. Throws a `ConfigError` for
 * bad options.
 * @param stage For a framework that fixes the order of parsing and authentication: the share of the rules to apply.
 */
export function protectHandler(spillway: Spillway, given: ProtectOptions = {}, stage?: Stage): RequestHandler {
  parseOptions('protect arguments', { spillway: SPILLWAY_FIELD }, { spillway })
  const options = parseOptions('protect options', PROTECT_FIELDS, given)
  spillway.keys.protects.push(defaultsOf(options))
  spillway.registry.runtime.advisor.noteRequests()
  const whenSkipped = options.skip && stage?.first !== false ? accessByAddress(spillway, options) : undefined
  const policy = { routes: new Routes(spillway, stage), input: options.caller, counted: true, whenSkipped }
  return new RequestHandler(spillway, policy, options)
}

/** `skip` lifts limits, and must not open what an access rule closes. Those by address can be applied at any point. */
function accessByAddress(spillway: Spillway, options: ProtectOptions): Policy['whenSkipped'] {
  const accessRules = (byAddress: boolean): Routes =>
    new Routes(spillway, {
      first: false,
      applies: (rule) => rule.kind === 'access' && (rule.selector.text === 'ip') === byAddress,
    })
  const others = accessRules(false)
  const policy = { routes: accessRules(true), input: undefined, counted: true, onlyRefuses: true }
  const handler = new RequestHandler(spillway, policy, {
    ...options,
    skip: undefined,
    cost: 1,
    priority: false,
    plan: undefined,
    calendar: undefined,
  })
  return (state) => {
    if (others.concerns(state)) handler.warnOnce(SKIPPED_ACCESS)
    return handler.handle(state)
  }
}
