import { field } from '../config/fields'
import { type Fields, parseOptions } from '../config/options'
import { ONLY_STAGE, type Stage } from '../engine/compiled-rules'
import { describeDisabled } from '../engine/engine-options'
import type { Spillway } from '../engine/spillway'
import { readsOf } from '../rules/reads'
import type { Framework } from './framework'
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

/** In place of the options that no access rule needs. */
const NOT_FOR_ACCESS = { cost: 1, priority: false, plan: undefined, calendar: undefined }

const SKIPPED_ACCESS =
  'skip has let a request pass that access rules apply to. Those by ip were still applied, and the others were ' +
  'left to a later protect. If there is none, they do not apply to skipped requests. [WARN_SPILLWAY_ACCESS_SKIPPED]'

/**
 * Makes the handler behind `protect`: each request is an inbound call, named for its route. Throws a `ConfigError` for
 * bad options.
 * @param stage For a framework that fixes the order of parsing and authentication: the share of the rules to apply.
 */
export function protectHandler(
  spillway: Spillway,
  given: ProtectOptions = {},
  framework: Framework = {},
  stage?: Stage,
): RequestHandler {
  parseOptions('protect arguments', { spillway: SPILLWAY_FIELD }, { spillway })
  const parsed = parseOptions('protect options', { ...PROTECT_FIELDS, ...framework.fields }, given)
  const { registry, keys } = spillway
  const isDisabled = parsed.enabled === false
  const options = isDisabled || !registry.runtime.enabled ? { ...parsed, ...NOT_FOR_ACCESS } : parsed
  const whenSkipped = options.skip && stage?.first !== false ? accessByAddress(spillway, options, framework) : undefined
  const routes = new Routes(spillway, options.route, isDisabled ? accessRulesOf(stage) : stage)
  const handler = new RequestHandler(
    spillway,
    { routes, framework, input: options.caller, counted: true, whenSkipped },
    options,
  )
  if (framework.check) registry.addCheck((rules) => framework.check!(handler.withPlan(readsOf(rules))))
  if (isDisabled && !keys.protects.some(({ disabled }) => disabled)) handler.warnOnce(describeDisabled('protect'))
  keys.protects.push(defaultsOf(options))
  registry.runtime.advisor.noteRequests()
  return handler
}

function accessRulesOf(stage: Stage = ONLY_STAGE): Stage {
  return { first: stage.first, applies: (rule) => rule.kind === 'access' && stage.applies(rule) }
}

/** `skip` lifts limits, and must not open what an access rule closes. Those by address can be applied at any point. */
function accessByAddress(spillway: Spillway, options: ProtectOptions, framework: Framework): Policy['whenSkipped'] {
  const accessRules = (byAddress: boolean): Routes =>
    new Routes(spillway, options.route, {
      first: false,
      applies: (rule) => rule.kind === 'access' && (rule.selector.text === 'ip') === byAddress,
    })
  const others = accessRules(false)
  const policy = { routes: accessRules(true), framework, input: undefined, counted: true, onlyRefuses: true }
  const handler = new RequestHandler(spillway, policy, { ...options, ...NOT_FOR_ACCESS, skip: undefined })
  return (state) => {
    if (others.concerns(state)) handler.warnOnce(SKIPPED_ACCESS)
    return handler.handle(state)
  }
}
