import type { ActiveRule, RuleKind, Slot } from '@spillway/core'
import { splitRoute, targetOf } from '@spillway/core/internal'
import { CommandError } from './command-error'
import { methodOf, withoutOrigin } from './logs/request-line'
import { formatCount } from './output/format'
import { printable } from './output/printable'
import type { Terminal } from './output/terminal'
import { ReplayClock } from './replay/replay-clock'
import { ReplayServer } from './replay/replay-server'
import { describeRule, readRuleFile, type RuleFile } from './rule-file'

/** The flags of `spillway check`. */
export interface CheckFlags {
  readonly request?: readonly string[]
  readonly strict?: boolean
}

/** The order in which an engine asks its rules. */
const ORDER: Readonly<Record<RuleKind, number>> = { access: 0, system: 1, rate: 2, concurrency: 2, breaker: 3 }

/** The method and target of `GET /users/7`, of a path or of a URL. A name has none. */
function parseRequest(text: string): { method: string; target: string } | undefined {
  const route = splitRoute(text.replace(/(?<=^|\s)https?:\S+/i, withoutOrigin).replace(/ HTTP\/[\d.]+$/, ''))
  const [method = 'GET', target = ''] = route ?? []
  if (route ? methodOf(method, target) : !/^[A-Z]+\s/.test(text)) return route && { method, target }
  throw new CommandError(`--request: write "${text}" as a method and a path, as in 'GET /users/7'.`)
}

/** Which rules a request matches, or a call of some name. A real engine is asked, so this is what would happen live. */
function explain(file: RuleFile, text: string): string[] {
  let all: readonly ActiveRule[] = []
  let met: readonly ActiveRule[] | undefined
  let watching: readonly ActiveRule[] = []
  const watcher: Slot = {
    name: 'check',
    load: (rules) => void (all = rules),
    attach: (scope) => void ([met, watching] = [scope.rules, scope.watchers]),
  }
  const options = { fields: [], applies: () => true, warn: () => undefined }
  const server = new ReplayServer(file.rules, new ReplayClock(Date.now()), watcher, options)
  const request = parseRequest(text)
  if (request) {
    void server.send({ ...request, timeMs: 0, durationMs: 0, status: 200, address: '', forwardedFor: '', details: '' })
  } else {
    server.engine.registry.rules.pathNamed(text, false)
  }
  const subject = request ? `${request.method} ${request.target}` : `A call of "${text}"`
  if (!met) return [`${subject} fails with a 400 before any rule applies: routers could read its path in two ways.`]

  const target = targetOf(request ? subject.replace(/[?#].*/, '') : text, request !== undefined)
  const exempt = all.filter((rule) => !met!.includes(rule) && rule.pattern.matches(target))
  const watchers = watching.filter((rule) => !met!.includes(rule))
  const list = (rules: readonly ActiveRule[]): string[] =>
    rules.flatMap((rule) => [`  ${rule.label}${rule.dryRun ? ' (dry run)' : ''}`, `    ${describeRule(rule)}`])
  return [
    met.length === 0
      ? `${subject} matches no rule.`
      : `${subject} matches ${formatCount(met.length, 'rule')}, in this order:`,
    ...list(met.toSorted((one, other) => ORDER[one.kind] - ORDER[other.kind])),
    ...(watchers.length > 0 ? ['It is counted, and never refused, by:', ...list(watchers)] : []),
    ...(exempt.length > 0 ? ['It is exempt from:', ...list(exempt)] : []),
  ]
}

/** `spillway check`, for one file. */
export async function checkCommand(
  path: string,
  { request = [], strict }: CheckFlags,
  terminal: Terminal,
): Promise<void> {
  const file = await readRuleFile(path)
  for (const warning of file.warnings) terminal.warn(printable(`${path}: warning: ${warning}`))
  if (strict && file.warnings.length > 0)
    throw new CommandError(`${path} has ${formatCount(file.warnings.length, 'warning')}.`)
  terminal.print(printable(`${path} is valid: ${formatCount(file.rules.length, 'rule')}.`))
  for (const text of request) terminal.print(`\n${explain(file, text.trim()).map(printable).join('\n')}`)
}
