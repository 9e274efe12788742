import type { Rule, RuleInForce } from '@spillway/core'
import { Identity } from '@spillway/core/internal'
import { inForceFor } from './in-force'
import { isSame } from './merge'

/** What is known of an app, to judge a rule by. */
export interface Surroundings {
  /** The rules that would be in force under the names of those that are judged. */
  readonly named: readonly RuleInForce[]
  readonly limiters: ReadonlySet<string | undefined>
  readonly hasCalls: (resource: string) => boolean
}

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

/** Why no call may ever meet a rule. */
function aboutResource(rule: Rule, { hasCalls, limiters }: Surroundings): string[] {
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

/** What an editor should know of rules that are new or changed, before saving them. */
export function warningsAbout(rules: readonly Rule[], surroundings: Surroundings): string[] {
  const inForce = inForceFor(rules, surroundings.named)
  return rules.flatMap((rule, i) => {
    const result = inForce[i]
    const warnings = result?.limiter === undefined ? aboutResource(rule, surroundings) : aboutOverride(rule, result)
    return warnings.map(
      (warning) => `${rule.name === undefined ? `The ${rule.kind} rule` : quote(rule.name)} ${warning}`,
    )
  })
}
