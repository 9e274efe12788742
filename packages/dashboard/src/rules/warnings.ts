import { inspect } from 'node:util'
import type { Rule, RuleInForce } from '@spillway/core'
import { Identity } from '@spillway/core/internal'
import type { Answer } from '../protocol'
import { inForceFor } from './in-force'
import { isSame } from './merge'

interface AppContext {
  /** The names of the app's limiters. */
  readonly limiters: ReadonlySet<string | undefined>
  readonly hasCalls: (resource: string) => boolean
}

/** The engine's warnings that a rule's resource matches no request. */
const RESOURCE_WARNING = /\[WARN_SPILLWAY_(NOT_AN_OVERRIDE|MISTYPED_RESOURCE)\]$/
/** The engine quotes only this much of a label. */
const MAX_LABEL_LENGTH = 80

const quote = (value: unknown): string => JSON.stringify(value)

/** How an override differs in force from what it says. */
function aboutOverride(rule: Rule, { rule: inForce }: RuleInForce): string[] {
  const kept = Object.keys(inForce).filter((field) => !(field in rule) && field !== 'plan')
  const moved = 'resource' in rule && 'resource' in inForce && !isSame(rule.resource, inForce.resource)
  return [
    kept.length > 0 &&
      `keeps ${kept.join(', ')} from the limit in code. An override can change a field, but not clear it.`,
    moved && `applies wherever its limiter is mounted. Its resource is ignored.`,
  ].filter((warning) => warning !== false)
}

/** Why a rule may match no call. It covers more cases than the engine does, since it knows the traffic. */
function aboutResource(rule: Rule, { hasCalls, limiters }: AppContext): string[] {
  const { name } = new Identity(rule).pattern
  if (name !== undefined && limiters.has(name))
    return [
      `does not apply to the limiter ${quote(name)}. To change that, use Override. To add a rule, name the route.`,
    ]
  if (name === undefined || hasCalls(name)) return []
  const url = /^https?:\/\//i.test(name) && URL.parse(name)
  if (url) return [`has a URL as its resource, which no request matches. Give the path, as in ${quote(url.pathname)}.`]
  return [
    `may have no effect: no call in the last five minutes was named ${quote(name)}. A route is written as in "GET /users/:id".`,
  ]
}

function hasResourceWarning({ label }: RuleInForce, warnings: readonly string[]): boolean {
  const start = `the rule ${inspect(label.slice(0, MAX_LABEL_LENGTH), { breakLength: Infinity })}`
  return warnings.some((warning) => warning.startsWith(start) && RESOURCE_WARNING.test(warning))
}

/** The engine's warnings about an edit, then those that it does not give about the new or changed rules. */
export function warningsAbout(rules: readonly Rule[], preview: Answer<'preview'>, app: AppContext): string[] {
  const unnamed = preview.changes.flatMap(({ after }) => (after && after.rule.name === undefined ? after : []))
  const inForce = inForceFor(rules, [...preview.named, ...unnamed])
  const added = rules.flatMap((rule, i) => {
    const result = inForce[i]
    if (result && hasResourceWarning(result, preview.warnings)) return []
    const warnings = result?.limiter === undefined ? aboutResource(rule, app) : aboutOverride(rule, result)
    return warnings.map(
      (warning) => `${rule.name === undefined ? `The ${rule.kind} rule` : quote(rule.name)} ${warning}`,
    )
  })
  return [...preview.warnings, ...added]
}
