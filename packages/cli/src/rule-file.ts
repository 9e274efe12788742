import { readFileSync } from 'node:fs'
import {
  type ActiveRule,
  type Clock,
  ConfigError,
  type ConfigIssue,
  loadRules,
  ManualClock,
  MemoryStore,
  type Rule,
  type Slot,
  Spillway,
} from '@spillway/core'
import { LISTING_FIELDS, ruleFileEditing } from '@spillway/core/internal'
import { CommandError } from './command-error'

/** Some valid rules. */
export interface RuleFile {
  readonly path: string
  readonly rules: readonly Rule[]
  /** The same, as an engine has them. */
  readonly active: readonly ActiveRule[]
  /** About rules that are unlikely to do what was meant. */
  readonly warnings: readonly string[]
}

/** The slots that decide. The others keep statistics and a log, which nobody would read. */
const DECIDING_SLOTS = ['access', 'system', 'flow', 'breaker']

/** An engine for some rules, in which a slot sees every call first. */
export function engineFor(
  rules: readonly Rule[],
  clock: Clock,
  watcher: Slot,
  warn: (message: string) => void,
): Spillway {
  const write = (message: string): void => warn(message.replace(/^spillway: /, ''))
  return new Spillway({
    rules,
    clock,
    logger: { warn: write, error: write },
    // Only a period needs one, and calls are faster without.
    store: rules.some((rule) => 'period' in rule) ? new MemoryStore(clock, write) : undefined,
    slots: (builtIn) => [watcher, ...builtIn.filter(({ name }) => DECIDING_SLOTS.includes(name))],
  })
}

/** Loads rules into an engine, which finds the conflicts between them. */
export function ruleFileOf(path: string, rules: readonly Rule[]): RuleFile {
  let active: readonly ActiveRule[] = []
  const warnings: string[] = []
  const watcher: Slot = { name: 'rules', attach: () => undefined, load: (loaded) => void (active = loaded) }
  try {
    void engineFor(rules, new ManualClock(), watcher, (message) => warnings.push(message)).close()
  } catch (error) {
    throw error instanceof ConfigError ? new CommandError(`${path}: ${error.message}`, { cause: error }) : error
  }
  return { path, rules, active, warnings }
}

/** An engine knows no lines: it locates a conflict by the quoted name of its rules. This adds the line of each. */
function withLines(issues: readonly ConfigIssue[], path: string, rules: readonly Rule[]): ConfigIssue[] {
  let lines: readonly number[] | undefined
  return issues.map((issue) => {
    const places = rules.flatMap(({ name }, i) => {
      if (name === undefined || !issue.location?.includes(JSON.stringify(name))) return []
      lines ??= ruleFileEditing().ruleLines(readFileSync(path, 'utf8'))
      return `${path}:${lines[i]}`
    })
    return { ...issue, location: [[...new Set(places)].join(', ') || path, issue.location].filter(Boolean).join(': ') }
  })
}

/** Rejects with an error that gives the file and the line of each fault. */
export async function readRuleFile(path: string): Promise<RuleFile> {
  const rules = await loadRules(path)
  try {
    return ruleFileOf(path, rules)
  } catch (error) {
    const { cause } = error as Error
    throw cause instanceof ConfigError ? new ConfigError('rules', withLines(cause.issues, path, rules)) : error
  }
}

const SHOWN_SEPARATELY = ['kind', 'name', 'dryRun', 'resource']

function describeValue(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(describeValue).join(', ')}]`
  if (value instanceof Date) return value.toISOString()
  return typeof value === 'string' ? value : JSON.stringify(value)
}

/** What a rule does, in one line: `rate on /api/*: limit 100, window 1m, by ip`. Listed values may be secret, so it only counts them. */
export function describeRule({ kind, definition, pattern, selector }: ActiveRule): string {
  const fields = Object.entries({ ...definition, by: selector?.text })
    .filter(([name, value]) => value !== undefined && !SHOWN_SEPARATELY.includes(name))
    .map(([name, value]: [string, unknown]) =>
      Object.hasOwn(LISTING_FIELDS, name)
        ? `${name} (${Object.keys(value as object).length} listed)`
        : `${name} ${describeValue(value)}`,
    )
  return `${kind} on ${pattern.text}: ${fields.join(', ')}`
}
