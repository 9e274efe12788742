import type { RateRule } from '@spillway/core'
import { toMs } from '@spillway/core/internal'
import { CommandError } from '../command-error'
import { AccessLog, type LogFlags } from '../logs/access-log'
import type { Terminal } from '../output/terminal'
import { replay } from '../replay/replay'
import { ReplayClock } from '../replay/replay-clock'
import { ReplayServer } from '../replay/replay-server'
import { fieldsNeededBy, whyNotReplayed } from '../replay/rule-needs'
import { formatRemarks } from '../replay/text-report'
import { ruleFileOf } from '../rule-file'
import { chooseLimits } from './choose-limits'
import { PeakSlot } from './peak-slot'
import { routeTemplatesOf } from './route-templates'
import { formatSuggestions } from './rule-text'

/** The flags of `spillway suggest`. */
export interface SuggestFlags extends LogFlags {
  readonly by: NonNullable<RateRule['by']> & string
}

/** Applies to reads and to writes separately: writes are seldom the busiest routes, and often the most expensive. */
const MAX_ROUTES = 10
/** With less than this, a route says little about its clients, and its path may identify one person. */
const MIN_REQUESTS = 20
const MIN_CLIENTS = 5
const MAX_NAME_LENGTH = 60
const MAX_RESOURCE_LENGTH = 500
/** The limit while peaks are measured. */
const UNREACHABLE_LIMIT = 1e9

function dryRun(name: string, resource: string, window: '1m' | '1h', { by }: SuggestFlags): RateRule {
  return { kind: 'rate', name, resource, by, limit: UNREACHABLE_LIMIT, window, dryRun: true }
}

/** A rule for all requests, and one for each of the main routes. */
function candidatesFor(log: AccessLog, flags: SuggestFlags): RateRule[] {
  const resources = routeTemplatesOf(log)
    .filter(({ resource, requests }) => requests >= MIN_REQUESTS && resource.length <= MAX_RESOURCE_LENGTH)
    .map(({ resource }) => resource)
  const { reads = [], writes = [] } = Object.groupBy(resources, (it) => (it.startsWith('GET ') ? 'reads' : 'writes'))
  const names = new Set<string>()
  const nameFor = (resource: string): string => {
    const words = resource
      .replace(/ \/$/, ' root')
      .toLowerCase()
      .match(/[a-z\d]+/g)!
    const stem = words.join('-').slice(0, MAX_NAME_LENGTH)
    let name = stem
    for (let number = 2; names.has(name); number++) name = `${stem}-${number}`
    names.add(name)
    return name
  }
  const { firstMs, lastMs } = log.contents
  return [
    dryRun('all-per-minute', '*', '1m', flags),
    ...(lastMs - firstMs >= toMs('1h') ? [dryRun('all-per-hour', '*', '1h', flags)] : []),
    ...[...reads.slice(0, MAX_ROUTES), ...writes.slice(0, MAX_ROUTES)].map((it) =>
      dryRun(nameFor(it), it, '1m', flags),
    ),
  ]
}

async function measurePeaks(
  log: AccessLog,
  rules: readonly RateRule[],
  flags: SuggestFlags,
  terminal: Terminal,
): Promise<PeakSlot['peaks']> {
  const slot = new PeakSlot()
  const clock = new ReplayClock(log.contents.firstMs)
  const { proxies, ipv6Prefix } = flags
  // The replay that follows gives the same warnings.
  const options = { proxies, ipv6Prefix, fields: [flags.by], applies: () => true, warn: () => undefined }
  const server = new ReplayServer(rules, clock, slot, options)
  await clock.play(
    log.batches(),
    terminal.progress('Measuring', log.contents.requests),
    (request) => void server.send(request),
  )
  await server.engine.close()
  return slot.peaks
}

/** `spillway suggest` */
export async function suggestCommand(paths: readonly string[], flags: SuggestFlags, terminal: Terminal): Promise<void> {
  const { field = [], by, proxies, ipv6Prefix } = flags
  const example = ruleFileOf('--by', [dryRun('example', '*', '1m', flags)]).active[0]!
  const fields = fieldsNeededBy(example)
  using log = new AccessLog(field, fields)
  await log.read(paths, terminal)
  const reason = whyNotReplayed(example, log.contents, false)
  if (reason) throw new CommandError(`Clients cannot be told apart by ${by}. ${reason}`)

  const candidates = candidatesFor(log, flags)
  const { members, weight } = await measurePeaks(log, candidates, flags, terminal)
  const clients = [...members.values()]
  const choices = chooseLimits(clients, candidates.length)
  const suggestions = choices
    .map(({ limit, peaks }, place) => ({ rule: { ...candidates[place]!, limit }, peaks }))
    .filter(({ rule, peaks }) => rule.resource === '*' || peaks.length >= MIN_CLIENTS)
  const refused = clients.filter((peaks) => peaks.some((peak, place) => peak > choices[place]!.limit)).length

  const rules = ruleFileOf(
    'the suggested rules',
    suggestions.map(({ rule }) => rule),
  )
  const report = await replay(log, { rules, fields, proxies, ipv6Prefix }, terminal)
  terminal.print(formatSuggestions(suggestions, report, { clients: clients.length, refused, weight }))
  for (const remark of formatRemarks(report)) terminal.warn(remark)
}
