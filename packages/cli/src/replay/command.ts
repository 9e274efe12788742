import { writeFile } from 'node:fs/promises'
import type { ResourcePattern } from '@spillway/core/internal'
import { CommandError } from '../command-error'
import { AccessLog, type LogFlags } from '../logs/access-log'
import type { Terminal } from '../output/terminal'
import { readRuleFile } from '../rule-file'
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
  readonly json?: boolean
  readonly html?: string
}

/** `spillway replay` */
export async function replayCommand(paths: readonly string[], flags: ReplayFlags, terminal: Terminal): Promise<void> {
  const { field = [], proxies, ipv6Prefix, route: routes, spread } = flags
  const rules = await readRuleFile(flags.rules)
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
