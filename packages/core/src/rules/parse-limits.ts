import { toDuration, toMs } from '../time/duration'
import { ConfigError, type ConfigIssue } from './config-error'
import { Consistency } from './consistency'
import { checkFields, isRecord, show } from './options'
import type { LabelledLimit } from './overriding'
import type { Limit } from './rule'
import { LIMIT_FIELDS } from './schema'

const MAX_LIMITS = 32

/**
 * Checks the limits of one limiter, each of which inherits the `shared` fields, and labels them. A lone limit goes by
 * the limiter's name, and stacked ones by that name and their window, unless they have names of their own.
 */
export function parseLimits(
  name: string,
  shared: Partial<Limit>,
  inputs: readonly unknown[],
  path: ConfigIssue['path'],
): LabelledLimit[] {
  const issues: ConfigIssue[] = []
  if (inputs.length > MAX_LIMITS) {
    issues.push({
      code: 'ERR_SPILLWAY_TOO_LARGE',
      path,
      message: `${inputs.length} limits are more than ${MAX_LIMITS}.`,
    })
  }
  const names = new Set<string>()
  const limits = inputs.slice(0, MAX_LIMITS).map((input, i) => {
    const before = issues.length
    const at = path.length > 0 ? [...path, i] : path
    // A field that is undefined leaves the shared one as it is.
    const given =
      isRecord(input) && Object.fromEntries(Object.entries(input).filter(([, value]) => value !== undefined))
    const limit = checkFields(LIMIT_FIELDS, given ? { ...shared, ...given } : input, at, issues) as unknown as Limit
    if (issues.length === before) new Consistency(at, issues).limit(limit)
    const argument = [limit.by].flat().find((by) => typeof by === 'string' && by.startsWith('arg.'))
    if (argument) {
      const message = `a request has no arguments to read ${show(argument)} from. Count by 'param.NAME', 'query.NAME' or 'body.PATH'.`
      issues.push({ code: 'ERR_SPILLWAY_INVALID_OPTION', path: [...at, 'by'], message })
    }
    if (limit.name !== undefined && names.size === names.add(limit.name).size) {
      const message = `${show(limit.name)} names two limits. Give each its own.`
      issues.push({ code: 'ERR_SPILLWAY_DUPLICATE_NAME', path: [...at, 'name'], message })
    }
    return limit
  })
  if (issues.length > 0) throw new ConfigError('rate limit options', issues)

  return limits.map((limit) => ({
    label: limit.name ?? (limits.length > 1 ? `${name}-${toDuration(toMs(limit.window))}` : name),
    origin: 'declared',
    rule: { kind: 'rate', resource: name, ...limit, name: limit.name ?? name },
  }))
}
