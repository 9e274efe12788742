import { writeFile } from 'node:fs/promises'
import type { Rule } from '@spillway/core'
import type { ResourcePattern } from '@spillway/core/internal'
import { CommandError } from '../command-error'
import { AccessLog, type LogFlags } from '../logs/access-log'
import type { Terminal } from '../output/terminal'
import { readRuleFile, type RuleFile, ruleFileOf } from '../rule-file'
import { formatHtml } from './html-report'
import { replay } from './replay'
import { fieldsNeededBy } from './rule-needs'
import { formatText } from './text-report'

/** The flags of `spillway replay`. */
export interface ReplayFlags extends LogFlags {
  readonly rules: string
  readonly against?: string
  readonly route?: readonly ResourcePattern[]
  readonly spread?: boolean
  readonly enforce?: boolean
  readonly json?: boolean
  readonly html?: string
}

/** Turns each dry run into a real rule, which replaces any rule with the same name and plan. */
function enforced({ path, rules }: RuleFile): RuleFile {
  const keyOf = (rule: Rule): string => JSON.stringify([rule.name, 'plan' in rule && rule.plan])
  const tried = new Set(rules.filter(({ dryRun, name }) => dryRun && name !== undefined).map(keyOf))
  const kept = rules.filter((rule) => rule.dryRun === true || !tried.has(keyOf(rule)))
  return ruleFileOf(
    path,
    kept.map((rule) => (rule.dryRun ? { ...rule, dryRun: false } : rule)),
  )
}

/** `spillway replay` */
export async function replayCommand(paths: readonly string[], flags: ReplayFlags, terminal: Terminal): Promise<void> {
  const { field = [], proxies, ipv6Prefix, route: routes, spread } = flags
  const written = await readRuleFile(flags.rules)
  const rules = flags.enforce ? enforced(written) : written
  const against = flags.against === undefined ? undefined : await readRuleFile(flags.against)
  const needed = [...rules.active, ...(against?.active ?? [])].flatMap(fieldsNeededBy)
  // No rule says that requests differ in cost: only the flag does.
  const fields = [
    ...new Set([...needed, ...(field.some((flag) => flag.startsWith('cost.requests=')) ? ['cost.requests'] : [])]),
  ]

  using log = new AccessLog(field, fields)
  await log.read(paths, terminal)
  const report = await replay(log, { rules, against, fields, proxies, ipv6Prefix, routes, spread }, terminal)
  terminal.print(flags.json ? JSON.stringify(report, null, 2) : formatText(report))
  if (flags.html === undefined) return
  await writeFile(flags.html, formatHtml(report)).catch((cause: Error) => {
    throw new CommandError(`${flags.html} cannot be written: ${cause.message}.`, { cause })
  })
}
