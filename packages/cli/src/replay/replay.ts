import type { AccessLog } from '../logs/access-log'
import { spreadBatches } from '../logs/spread'
import type { Terminal } from '../output/terminal'
import type { RuleFile } from '../rule-file'
import { Differences } from './differences'
import { ReplayClock } from './replay-clock'
import type { ServerOptions } from './replay-server'
import type { ReplayReport } from './report'
import { type ReplayContext, RuleSetReplay } from './rule-set-replay'
import { Timeline } from './timeline'

/** What `replay` takes besides a log. */
export interface ReplayOptions extends Omit<ServerOptions, 'applies' | 'warn'> {
  readonly rules: RuleFile
  readonly against?: RuleFile | undefined
  readonly spread?: boolean | undefined
}

const MAX_NOTES = 50
/** For the engine's warnings whose advice is about an app's options. */
const REWORDED = new Map([
  [
    'WARN_SPILLWAY_UNTRUSTED_PROXY',
    'Some requests have a forwarding header, and were counted under the address of their connection. If there are proxies ' +
      'before the server that wrote the log, give their number with --proxies. If there are none, give --proxies 0.',
  ],
  [
    'WARN_SPILLWAY_NO_FORWARDED_HEADER',
    '--proxies is given, but some lines have no X-Forwarded-For, and were counted under the address that they have. ' +
      'If the log has the header elsewhere, give --field header.x-forwarded-for=SOURCE.',
  ],
  [
    'WARN_SPILLWAY_REDIRECT_UNCLEAR',
    'A rule counts failures, and a log does not say whether a redirect has signed somebody in. Such requests kept ' +
      'their charges, so the rule may refuse more than it would live.',
  ],
])

/** Replays a log through some rules. */
export async function replay(log: AccessLog, options: ReplayOptions, terminal: Terminal): Promise<ReplayReport> {
  const { contents, skipped } = log
  const notes = new Set(log.notes)
  const warn = (message: string): void => {
    if (notes.size < MAX_NOTES) notes.add(REWORDED.get(/\[(\w+)\]$/.exec(message)?.[1] ?? '') ?? message)
  }
  const clock = new ReplayClock(contents.firstMs)
  const timeline = new Timeline(contents.firstMs, contents.lastMs)
  const isSpread = options.spread === true && contents.inWholeSeconds
  if (options.spread && !isSpread) warn('--spread changed nothing, because the log has times finer than a second.')
  if (options.against && options.rules.rules.some(({ dryRun }) => dryRun))
    warn('Dry runs refuse nothing, so they are not among the changes. To see what they would change, add --enforce.')
  // Otherwise all the requests of a second would overlap, and none would get its refund before the next arrives.
  const truncatesDurations = contents.inWholeSeconds && !isSpread && !options.fields.includes('duration')
  const context: ReplayContext = { ...options, log: contents, clock, timeline, isSpread, truncatesDurations, warn }
  const current = new RuleSetReplay(options.rules, context)
  const previous = options.against && new RuleSetReplay(options.against, context)
  const differences = new Differences(context)
  const requestsOverTime = timeline.newCounts()

  const progress = terminal.progress('Replaying', contents.requests)
  await clock.play(isSpread ? spreadBatches(log) : log.batches(), progress, (request) => {
    timeline.count(requestsOverTime, request.timeMs)
    const answer = current.send(request)
    if (previous) differences.add(request, previous.send(request), answer)
  })

  return {
    requests: contents.requests,
    skipped: skipped.count,
    ...current.report(),
    requestsOverTime,
    timeline: { start: new Date(timeline.startMs).toISOString(), stepMs: timeline.stepMs },
    firstRequest: new Date(contents.firstMs).toISOString(),
    lastRequest: new Date(contents.lastMs).toISOString(),
    against: previous && { ...previous.report(), ...differences.report() },
    skippedLines: skipped.groups,
    notes: [...notes],
  }
}
