import { isDeepStrictEqual } from 'node:util'
import { show } from '../config/options'
import { isAddressOrRange } from '../keys/address'
import { type ActiveRule, isFlowRule } from '../rules/compile'
import { Identity, listOf, type Owner, punishes } from '../rules/identity'
import type { LabelledLimit } from '../rules/limits'
import { planOf } from '../rules/plans'
import type { Cancel, Clock } from '../time/clock'
import type { Reporter } from './reporter'

/** How long after its rules an app has to make its `protect`. */
const SET_UP_MS = 10_000
const MAX_NAMES_IN_LINE = 10
const MAX_SHARED_LIMITS = 10_000

/** For each store: by what identifies a count, the first limiter that declared a limit for it, and that limit. */
const declaredOn = new WeakMap<object, Map<string, { readonly limiter: string; readonly limit: unknown }>>()
/** One such warning is enough for a process, however many limiters it has. */
let warnedOfWorkers = false

/** Whether this is one of several processes that `node:cluster` or PM2 runs for one app. */
function isWorker(): boolean {
  if (Number(process.env.NODE_APP_INSTANCE) > 0) return true
  return (
    process.send !== undefined && (process.getBuiltinModule('node:cluster') as { isWorker?: boolean }).isWorker === true
  )
}

/** Warns, once for a process, if its counts are its own although it is one of several workers. */
function checkWorkers(reporter: Reporter): void {
  if (warnedOfWorkers || !isWorker()) return
  warnedOfWorkers = true
  reporter.warn(
    'this process is one of several workers and has no store, so each worker allows the whole limit. Share the counts ' +
      'with store: sqliteStore(db), which needs no server (see examples/workers), or with postgresStore or redisStore. ' +
      'Or set local: true on limits that are for each worker. [WARN_SPILLWAY_NO_STORE]',
  )
}

/** What is read of compiled rules. */
interface Reviewed {
  readonly placed: readonly { readonly active: ActiveRule }[]
  readonly warnings: Iterable<string>
}

/** What editors, templates and haste make of a resource, and what to say of each. */
const MISTYPED_RESOURCES = [
  [/^[‘’“”„«]/, 'starts with a curly quote. Use straight quotes'],
  [/\$\{.*\}/, 'has a variable in it, and none is filled in. Write its value'],
  [/^(\S+ )?[/*].*[,;] /, 'is a list. Write a rule for each route'],
] as const

function resourceWarning({ pattern, selector, kind }: ActiveRule): string | undefined {
  if (pattern.regex) return undefined
  // A URL may well name the calls to another service, but those have no client's address.
  const isUrl = kind === 'access' && selector.text === 'ip' && /^https?:\/\//i.test(pattern.text)
  const warning = isUrl
    ? 'is a URL. Give only its path'
    : MISTYPED_RESOURCES.find(([form]) => form.test(pattern.text))?.[1]
  return warning && `matches no request, because its resource ${warning}. [WARN_SPILLWAY_MISTYPED_RESOURCE]`
}

function banWarning({ definition, selector }: ActiveRule): string | undefined {
  if (definition.kind !== 'rate' || definition.banFor === undefined || !punishes(definition) || selector)
    return undefined
  return `has banFor and no by, so one call too many bans all callers. Give it a by, or by: [] if that is intended. [WARN_SPILLWAY_SHARED_BAN]`
}

function listWarning({ definition, selector }: ActiveRule): string | undefined {
  if (definition.kind !== 'access' || definition.by !== undefined) return undefined
  const values = listOf(definition)
  if (selector!.text !== 'ip') {
    if (!values.some(isAddressOrRange)) return undefined
    return `lists addresses among names and has no by, so it compares them all with the caller. Write a rule with by: ip for the addresses. [WARN_SPILLWAY_MIXED_LIST]`
  }
  const other = values.find((value) => !isAddressOrRange(value))
  return (
    other &&
    `lists ${show(other)}, which is not an address or a CIDR range, and so matches no address. [WARN_SPILLWAY_MIXED_LIST]`
  )
}

/** All that is unlikely to be meant in a set of rules. */
export function warningsAbout({ placed, warnings }: Reviewed): Set<string> {
  const own = placed.flatMap(({ active }) => {
    const warning = resourceWarning(active) ?? banWarning(active) ?? listWarning(active)
    return warning ? `the rule ${show(active.label)} ${warning}` : []
  })
  return new Set([...warnings, ...own])
}

function isSame({ definition: one }: ActiveRule, { definition: other }: ActiveRule): boolean {
  if (one === other) return true
  const names = Object.keys(one) as (keyof typeof one)[]
  const isEqual = (name: keyof typeof one): boolean =>
    one[name] === other[name] || isDeepStrictEqual(one[name], other[name])
  return names.length === Object.keys(other).length && names.every(isEqual)
}

function nameOf(rule: ActiveRule): string {
  return planOf(rule) === undefined ? rule.label : `${rule.label} (${planOf(rule)})`
}

function listed(verb: string, rules: readonly ActiveRule[]): string[] {
  const names = rules.slice(0, MAX_NAMES_IN_LINE).map((rule) => show(nameOf(rule)))
  const more = rules.length > names.length ? ` and ${rules.length - names.length} more` : ''
  return rules.length > 0 ? [`${verb} ${names.join(', ')}${more}`] : []
}

/** Tells the log what a reload has changed, and of set-ups that are valid but will not do what was meant. */
export class Advisor {
  private warned: ReadonlySet<string> = new Set()
  /** Whether anything puts requests before the rules, or that has been warned of. */
  private seesRequests = false
  private needsRequests: ActiveRule | undefined
  private cancelCheck: Cancel | undefined

  constructor(
    private readonly reporter: Reporter,
    private readonly clock: Clock,
    private readonly store: object | undefined,
  ) {}

  /** Looks at rules as they come into force. A warning that still holds is not repeated. */
  review(compiled: Reviewed, all: readonly ActiveRule[]): void {
    const warnings = warningsAbout(compiled)
    const placed = compiled.placed.map(({ active }) => active)
    for (const message of warnings) if (!this.warned.has(message)) this.reporter.warn(message)
    this.warned = warnings

    if (!this.store && all.some((rule) => isFlowRule(rule) && !rule.local)) checkWorkers(this.reporter)
    this.needsRequests = placed.find(({ pattern }) => pattern.route !== undefined || pattern.inbound)
    if (!this.needsRequests || this.seesRequests) return
    this.cancelCheck ??= this.clock.schedule(SET_UP_MS, () => this.checkProtect(), { background: true })
  }

  /** The engine has a `protect`, or is given inbound calls or routes by hand. */
  noteRequests(): void {
    this.seesRequests = true
    this.close()
  }

  /** The app is running, so it has made any `protect` that it will have. */
  checkProtect(): void {
    this.close()
    if (this.seesRequests || !this.needsRequests) return
    this.seesRequests = true
    this.reporter.warn(
      `the rule ${show(this.needsRequests.label)} is for requests, but no middleware sends requests to this engine. Add ` +
        'app.use(protect(spillway)) before the routes. [WARN_SPILLWAY_NO_PROTECT]',
    )
  }

  /** Limits of one name share a count on a store, even in limiters of different names. */
  noteLimits(owner: Owner, limits: readonly LabelledLimit[]): void {
    const limiter = owner.name
    for (const { rule } of limits) {
      const home = (!rule.local && this.store) || this
      const declared = declaredOn.get(home) ?? new Map<string, { limiter: string; limit: unknown }>()
      const count = new Identity(rule, owner).id
      const first = declared.get(count)
      if (!first && declared.size < MAX_SHARED_LIMITS)
        declaredOn.set(home, declared.set(count, { limiter, limit: rule.limit }))
      if (
        !first ||
        first.limiter === limiter ||
        first.limit === undefined ||
        isDeepStrictEqual(first.limit, rule.limit)
      )
        continue
      declared.set(count, { limiter, limit: undefined })
      this.reporter.warn(
        `the limiters ${show(first.limiter)} and ${show(limiter)} each have a limit named ${show(rule.name)}, so they ` +
          `share its count, though one allows ${show(first.limit)} and the other ${show(rule.limit)}. Give each its own name. ` +
          '[WARN_SPILLWAY_SHARED_COUNT]',
      )
    }
  }

  /** Writes one line of what a reload has added, changed and removed, if anything. */
  noteReload(before: readonly ActiveRule[], after: readonly ActiveRule[]): void {
    const unmatched = new Map<string, ActiveRule>()
    for (const rule of before) if (!unmatched.has(nameOf(rule))) unmatched.set(nameOf(rule), rule)
    const seen = new Set<string>()
    const added: ActiveRule[] = []
    const changed: ActiveRule[] = []
    for (const rule of after) {
      if (seen.size === seen.add(nameOf(rule)).size) continue
      const old = unmatched.get(nameOf(rule))
      if (!old) added.push(rule)
      else if (!isSame(old, rule)) changed.push(rule)
      unmatched.delete(nameOf(rule))
    }
    const parts = [
      ...listed('added', added),
      ...listed('changed', changed),
      ...listed('removed', [...unmatched.values()]),
    ]
    if (parts.length > 0) this.reporter.warn(`a reload has ${parts.join('; ')}`)
  }

  close(): void {
    this.cancelCheck?.()
    this.cancelCheck = undefined
  }
}
