import { isAddressOrRange } from '../keys/address'
import type { ConfigErrorCode, ConfigIssue } from '../config/config-error'
import { isDigest } from '../keys/mask'
import { show } from '../config/options'
import { ResourcePattern } from '../matching/resource-pattern'
import { type Bounds, boundsOf } from './concurrency'
import type {
  AccessRule,
  Audience,
  BreakerRule,
  By,
  ConcurrencyRule,
  Fairness,
  FlowRule,
  Limit,
  Overrides,
  Resource,
  Rule,
  RuleBase,
  SystemRule,
} from './rule'
import { hideText, listsSecrets } from './secret-values'

/** The fields that only a limit with a `window` has, and those that only one with a `period` has. */
export const WINDOW_FIELDS = [
  'window',
  'algorithm',
  'cells',
  'burst',
  'reserve',
  'maxWait',
  'warmUp',
  'coldFactor',
] as const
export const PERIOD_FIELDS = ['period', 'timeZone', 'anchor', 'notifyAt'] as const

const NOT_WITH_RELATED = 'it cannot be used with related, which counts the calls of another resource.'

function isByAddress(by: By | undefined): boolean {
  return [by].flat().join() === 'ip'
}

/** Checks how the fields of one rule go together. Each has already been found right by itself. */
export class Consistency {
  constructor(
    private readonly path: ConfigIssue['path'],
    private readonly issues: ConfigIssue[],
  ) {}

  rule(rule: Rule): void {
    if (rule.kind === 'system') return this.system(rule)
    const pattern = this.resource(['resource'], rule.resource)
    if (rule.kind === 'breaker') return this.breaker(rule)
    if (pattern) this.parameters(rule.by, pattern)
    if (pattern && rule.kind === 'concurrency') this.parameters(rule.fairBy, pattern, 'fairBy')
    this.exempt(rule.exempt)
    if (rule.kind === 'access') return this.access(rule)
    this.flow(rule)
    // A named rule may stand in for a limit in code, whose `by` it then inherits.
    if (rule.overrides && rule.by === undefined && rule.caller !== 'other' && rule.name === undefined) {
      this.conflict('overrides', 'they need by, which says what their values are.')
    }
  }

  /** A limiter's limit, which applies to requests and has no resource. */
  limit(limit: FlowRule): void {
    this.flow(limit)
    const argument = [limit.by, 'fairBy' in limit && limit.fairBy]
      .flat()
      .find((by) => typeof by === 'string' && by.startsWith('arg.'))
    if (!argument) return
    const fix = `Count by 'param.NAME', 'query.NAME' or 'body.PATH'.`
    this.add('ERR_SPILLWAY_INVALID_OPTION', ['by'], `a request has no arguments to read ${show(argument)} from. ${fix}`)
  }

  private flow(rule: FlowRule): void {
    if (rule.kind === 'rate') this.rate(rule)
    else this.concurrency(rule)
    if (rule.related && rule.plan !== undefined) this.conflict('plan', NOT_WITH_RELATED)
  }

  private concurrency(rule: ConcurrencyRule): void {
    this.audience(rule)
    this.overrides(rule, false)
    this.fairness(rule)
    const bounds = boundsOf(rule)
    if (bounds) this.auto(rule, bounds)
    const queues = (rule.maxWait ?? bounds ?? rule.fairBy) !== undefined
    if (rule.maxQueue !== undefined && !queues) this.conflict('maxQueue', 'it needs maxWait.')
    if (rule.related && rule.fairBy !== undefined) this.conflict('fairBy', NOT_WITH_RELATED)
    if (rule.related && rule.maxWait !== undefined) this.conflict('maxWait', 'a related rule cannot queue.')
  }

  private auto(rule: ConcurrencyRule, { min, max }: Bounds): void {
    if (min > max) this.conflict('limit', `its min, ${min}, is more than its max.`)
    const forAll = 'an automatic limit applies to the whole resource. To share it among clients, use fairBy.'
    if ([rule.by ?? []].flat().length > 0) this.conflict('by', forAll)
    if (rule.caller === 'other') this.conflict('caller', forAll)
    if (rule.overrides) this.conflict('overrides', forAll)
    if (rule.related) this.conflict('related', 'an automatic limit measures the calls that it limits.')
    if (rule.local === false) this.conflict('local', 'an automatic limit is always local.')
  }

  private fairness({ fairBy, weights }: Fairness): void {
    if (Array.isArray(fairBy) && fairBy.length === 0)
      this.conflict('fairBy', 'it needs a selector that identifies the client, such as ip.')
    if (weights && fairBy === undefined) this.conflict('weights', 'they need fairBy, which says what their values are.')
    for (const text of Object.keys(weights ?? {})) {
      if (isByAddress(fairBy)) this.address(['weights', text], text)
      else this.digest(['weights', text], text)
    }
  }

  private rate(limit: Limit): void {
    if (limit.period) this.period(limit)
    else this.window(limit)
    this.audience(limit)
    if (!limit.related) return
    for (const name of ['maxWait', 'banFor', 'period'] as const) {
      if (limit[name] !== undefined) this.conflict(name, NOT_WITH_RELATED)
    }
    if (limit.algorithm === 'leaky-bucket')
      this.conflict('algorithm', 'a related rule cannot queue. Use another algorithm.')
  }

  private period(limit: Limit): void {
    for (const name of WINDOW_FIELDS) {
      if (limit[name] !== undefined) this.conflict(name, 'it cannot be used with period. Write a limit for each.')
    }
    if (limit.local) this.conflict('local', 'a period is counted in a store, so that a restart does not refill it.')
    this.overrides(limit, false)
  }

  private window(budget: Limit): void {
    for (const name of PERIOD_FIELDS) if (budget[name] !== undefined) this.conflict(name, 'it needs period.')
    const { algorithm = 'sliding-window' } = budget
    const owners = {
      cells: ['sliding-window'],
      burst: ['token-bucket'],
      reserve: ['token-bucket'],
      maxWait: ['leaky-bucket', 'token-bucket'],
    }
    for (const [name, algorithms] of Object.entries(owners)) {
      const value = budget[name as keyof typeof owners]
      if (value === undefined || algorithms.includes(algorithm)) continue
      this.conflict(
        name,
        `${show(value)} has no effect on a ${algorithm}. Set algorithm: '${algorithms[0]}', or remove it.`,
      )
    }
    if (Number(budget.reserve) > Number(budget.burst ?? budget.limit)) {
      this.conflict('reserve', `${budget.reserve} is more than the bucket holds. Lower it, or raise burst.`)
    }
    if (budget.coldFactor !== undefined && budget.warmUp === undefined) this.conflict('coldFactor', 'it needs warmUp.')
    this.overrides(budget, algorithm === 'token-bucket')
  }

  private audience(rule: Audience & RuleBase & { readonly overrides?: Overrides }): void {
    if (rule.entrance) this.resource(['entrance'], rule.entrance)
    if (rule.entrance === '*') this.conflict('entrance', `'*' is not an entrance. Name one, or remove it.`)
    const related = rule.related && this.resource(['related'], rule.related)
    if (related) this.parameters(rule.by, related)
    if (isByAddress(rule.by))
      for (const text of Object.keys(rule.overrides ?? {})) this.address(['overrides', text], text)
  }

  private overrides(rule: { readonly overrides?: Overrides }, hasBurst: boolean): void {
    for (const [text, override] of Object.entries(rule.overrides ?? {})) {
      this.digest(['overrides', text], text)
      if (!hasBurst && typeof override === 'object' && override.burst !== undefined) {
        this.add(
          'ERR_SPILLWAY_CONFLICTING_OPTIONS',
          ['overrides', listsSecrets(rule) ? hideText(text) : text, 'burst'],
          `it needs algorithm: 'token-bucket'.`,
        )
      }
    }
  }

  private breaker(rule: BreakerRule): void {
    this.exactlyOne(rule, ['maxErrorRatio', 'maxErrors', 'maxSlowRatio'])
    if (rule.maxSlowRatio !== undefined && rule.slowerThan === undefined) {
      this.add('ERR_SPILLWAY_MISSING_OPTION', ['slowerThan'], `maxSlowRatio needs it. Give a duration such as '500ms'.`)
    }
    if (rule.slowerThan !== undefined && rule.maxSlowRatio === undefined)
      this.conflict('slowerThan', 'it needs maxSlowRatio.')
    this.exempt(rule.exempt)
  }

  private access(rule: AccessRule): void {
    this.exactlyOne(rule, ['allow', 'deny'])
    if (Array.isArray(rule.by) && rule.by.length === 0) this.conflict('by', 'an access rule needs a value to look up.')
    for (const name of ['allow', 'deny'] as const) {
      for (const [i, value] of (rule[name] ?? []).entries()) {
        if (isByAddress(rule.by)) this.address([name, i], String(value))
        else this.digest([name, i], String(value))
      }
    }
  }

  private system(rule: SystemRule): void {
    const thresholds = [
      'maxEventLoopDelay',
      'maxRate',
      'maxConcurrency',
      'maxResponseTime',
      'maxCpu',
      'maxLoad',
    ] as const
    if (thresholds.every((name) => rule[name] === undefined)) {
      this.add('ERR_SPILLWAY_MISSING_OPTION', [thresholds[0]], `give at least one of ${thresholds.join(', ')}.`)
    }
    this.fairness(rule)
    this.parameters(rule.fairBy, new ResourcePattern('*'), 'fairBy')
    this.exempt(rule.exempt)
  }

  private exempt(resources: readonly Resource[] = []): void {
    for (const [i, resource] of resources.entries()) this.resource(['exempt', i], resource)
  }

  private resource(path: ConfigIssue['path'], resource: Resource): ResourcePattern | undefined {
    try {
      return new ResourcePattern(resource)
    } catch (error) {
      this.add('ERR_SPILLWAY_INVALID_OPTION', path, `${show(resource)} cannot be matched: ${(error as Error).message}.`)
      return undefined
    }
  }

  private parameters(by: By | undefined, pattern: ResourcePattern, option = 'by'): void {
    for (const selector of [by ?? []].flat()) {
      if (typeof selector !== 'string' || !selector.startsWith('param.')) continue
      const name = selector.slice('param.'.length)
      if (!pattern.route?.parameters.includes(name)) {
        this.conflict(
          option,
          `${show(selector)} needs a route with :${name} in it, and ${show(pattern.text)} has none.`,
        )
      }
    }
  }

  private address(path: ConfigIssue['path'], text: string): void {
    if (isAddressOrRange(text)) return
    this.add(
      'ERR_SPILLWAY_INVALID_OPTION',
      path,
      `${show(text)} is not an address or a CIDR range such as '10.0.0.0/8'.`,
    )
  }

  private digest(path: ConfigIssue['path'], text: string): void {
    if (!/^sha256:/i.test(text) || isDigest(text)) return
    this.add('ERR_SPILLWAY_INVALID_OPTION', path, `${show(text)} is not a whole digest. Give all 64 hex digits.`)
  }

  private exactlyOne<T>(rule: T, names: readonly (keyof T & string)[]): void {
    const [first, second] = names.filter((name) => rule[name] !== undefined)
    if (!first) this.add('ERR_SPILLWAY_MISSING_OPTION', [names[0]!], `give one of ${names.join(', ')}.`)
    if (second) this.conflict(second, `it cannot be used with ${first}. Write a rule for each.`)
  }

  private conflict(name: string, message: string): void {
    this.add('ERR_SPILLWAY_CONFLICTING_OPTIONS', [name], message)
  }

  private add(code: ConfigErrorCode, path: ConfigIssue['path'], message: string): void {
    this.issues.push({ code, path: [...this.path, ...path], message })
  }
}
