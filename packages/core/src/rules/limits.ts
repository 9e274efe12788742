import { ConfigError, type ConfigIssue } from '../config/config-error'
import { checkFields, isRecord, MAX_ISSUES, show } from '../config/options'
import { isAuto, isCommon } from './concurrency'
import { Consistency, PERIOD_FIELDS, WINDOW_FIELDS } from './consistency'
import { type Owner, spanOf, unitOf } from './identity'
import type { FlowRule } from './rule'
import { CONCURRENCY_LIMIT_FIELDS, fieldsFor, LIMIT_FIELDS } from './schema'
import { Duplicates, type Valid } from './validate'

const MAX_LIMITS = 32
const MAX_PLANS = 1_000
/** A limiter that is given its keys knows nothing else of a call. */
const ABOUT_CALLS = ['by', 'ifMissing', 'caller', 'entrance', 'related', 'fairBy', 'weights'] as const

/** A customer whose quota is spent has done nothing wrong, so a period does not inherit `banFor`. */
const NO_BAN = { banFor: undefined }

type Path = ConfigIssue['path']
type Fields = Readonly<Record<string, unknown>>

/** A limit of a limiter, with the label that it goes by. */
export interface LabelledLimit {
  readonly label: string
  readonly rule: Valid<FlowRule>
}

/** A limiter, and what its limits inherit. */
export interface LimitOwner extends Owner {
  readonly shared: Fields
  /** What errors call its options. */
  readonly subject: string
}

/** Checks a limit, which has no `kind`, `resource` or `plan` of its own, and makes it a rule. It is valid if no issue is added. */
export function validateLimit(
  input: unknown,
  owner: Owner,
  plan: string | undefined,
  path: Path,
  issues: ConfigIssue[],
): Valid<FlowRule> {
  const before = issues.length
  const isRate = !isRecord(input) || input.concurrency === undefined
  const { concurrency, ...fields } = checkFields(
    isRate ? fieldsFor(input, LIMIT_FIELDS) : CONCURRENCY_LIMIT_FIELDS,
    input,
    path,
    issues,
  )
  const kind = isRate ? { kind: 'rate' } : { kind: 'concurrency', limit: concurrency }
  const rule = {
    ...kind,
    resource: owner.name,
    ...fields,
    ...(plan !== undefined && { plan }),
  } as unknown as Valid<FlowRule>
  for (const name of owner.keyIsGiven ? ABOUT_CALLS.filter((name) => name in fields) : []) {
    issues.push({
      code: 'ERR_SPILLWAY_UNKNOWN_OPTION',
      path: [...path, name],
      message: 'this limiter counts by the key that each call gives.',
    })
  }
  if (owner.keyIsGiven && isAuto(concurrency)) {
    const message = `an automatic limit applies to a whole resource, and this limiter has one for each key. Use a rule with spillway.run.`
    issues.push({ code: 'ERR_SPILLWAY_CONFLICTING_OPTIONS', path: [...path, 'concurrency'], message })
  }
  if (issues.length === before) new Consistency(path, issues).limit(rule)
  return rule
}

/** What a limit inherits of some fields: those that suit its kind. */
export function inheritedBy(limit: Fields, fields: Fields): Fields {
  const suits = (name: string): boolean => {
    // Those two mean something else to a rate limit.
    if (limit.concurrency !== undefined)
      return (
        name in CONCURRENCY_LIMIT_FIELDS &&
        name !== 'maxWait' &&
        name !== 'overrides' &&
        !(name === 'by' && isCommon(limit))
      )
    const others: readonly string[] =
      limit.period !== undefined ? WINDOW_FIELDS : limit.window !== undefined ? PERIOD_FIELDS : []
    return !others.includes(name)
  }
  return Object.fromEntries(Object.entries(fields).filter(([name]) => suits(name)))
}

/** A limit with no name goes by its limiter's and, if it has company, by what it counts. */
function labelOf({ name }: Owner, rule: FlowRule, isAlone: boolean): string {
  const measure = rule.kind === 'rate' ? [unitOf(rule), spanOf(rule)] : ['concurrency']
  return rule.name ?? (isAlone ? name : [name, ...measure].filter(Boolean).join('-'))
}

function tooMany(count: number, max: number, what: string, path: Path): ConfigIssue[] {
  return count > max
    ? [{ code: 'ERR_SPILLWAY_TOO_LARGE', path, message: `${count} ${what} are more than ${max}.` }]
    : []
}

function checkList(
  owner: LimitOwner,
  inputs: readonly unknown[],
  plan: string | undefined,
  path: Path,
  issues: ConfigIssue[],
): Valid<FlowRule>[] {
  const duplicates = new Duplicates(issues)
  issues.push(...tooMany(inputs.length, MAX_LIMITS, 'limits', path))
  return inputs.slice(0, MAX_LIMITS).map((input, i) => {
    const at = path.length > 0 ? [...path, i] : path
    const before = issues.length
    // A field that is undefined leaves the shared one as it is.
    const given =
      isRecord(input) && Object.fromEntries(Object.entries(input).filter(([, value]) => value !== undefined))
    const rule = validateLimit(
      given ? { ...inheritedBy(given, owner.shared), ...(given.period !== undefined && NO_BAN), ...given } : input,
      owner,
      plan,
      at,
      issues,
    )
    if (issues.length === before) duplicates.checkIdentity(rule, at, `limit ${i} of this plan`)
    duplicates.checkName({ ...rule, dryRun: false }, at, 'another limit')
    return rule
  })
}

function labelled(
  owner: LimitOwner,
  rules: readonly Valid<FlowRule>[],
  issues: readonly ConfigIssue[],
): LabelledLimit[] {
  if (issues.length > 0) throw new ConfigError(owner.subject, issues)
  return rules.map((rule) => ({
    label: labelOf(owner, rule, rules.length === 1 && rule.plan === undefined),
    rule: { ...rule, name: rule.name ?? owner.name },
  }))
}

/** Checks and labels a list of limits. Throws a `ConfigError`. */
export function validateLimits(owner: LimitOwner, inputs: readonly unknown[], path: Path): LabelledLimit[] {
  const issues: ConfigIssue[] = []
  return labelled(owner, checkList(owner, inputs, undefined, path, issues), issues)
}

/** The same for the lists of some plans. Each of the limits has its `plan`. */
export function validatePlans(owner: LimitOwner, plans: Fields): LabelledLimit[] {
  const entries = Object.entries(plans)
  const issues = tooMany(entries.length, MAX_PLANS, 'plans', ['plans'])
  const rules = entries.slice(0, MAX_PLANS).flatMap(([plan, limits]) => {
    if (issues.length >= MAX_ISSUES) return []
    if (Array.isArray(limits)) return checkList(owner, limits, plan, ['plans', plan], issues)
    issues.push({
      code: 'ERR_SPILLWAY_INVALID_OPTION',
      path: ['plans', plan],
      message: `${show(limits)} is not a list of limits.`,
    })
    return []
  })
  return labelled(owner, rules, issues)
}
