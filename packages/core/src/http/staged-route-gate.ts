import type { Edition, Path } from '../engine/edition'
import type { EnterOptions, Entry } from '../engine/entry'
import type { Spillway } from '../engine/spillway'
import type { ActiveRule } from '../rules/active-rule'
import { parseOptions } from '../rules/options'
import type { Target } from '../rules/resource-pattern'
import type { Admission } from './checkpoint'
import type { Framework } from './framework'
import { Gate } from './gate'
import { PROTECT_FIELDS, type ProtectOptions, RouteGate } from './route-gate'
import { type Stage, stageOf } from './stage'

type LaterStage = Exclude<Stage, 'arrived'>

/** The path on arrival, with those of the later stages that have rules. */
type StagedPath = Path & Readonly<Record<LaterStage, Path | undefined>>

function stageOfRule({ definition }: ActiveRule): Stage {
  return stageOf('by' in definition ? definition.by : undefined)
}

/** Applies the rules of a request that had to wait for one stage. */
class LaterGate<Context> extends Gate<Context> {
  constructor(
    framework: Framework<Context>,
    spillway: Spillway,
    options: ProtectOptions,
    private readonly pathOf: (context: Context) => Path | undefined,
  ) {
    super(spillway, framework, options, options.caller)
  }

  override admit(context: Context): Admission | Promise<Admission> {
    return this.pathOf(context) ? super.admit(context) : 'skipped'
  }

  protected enter(context: Context, options: EnterOptions, caller: unknown): Entry | Promise<Entry> {
    // A reload may have taken the rules away while a callback was awaited.
    const { chain, target } = this.pathOf(context) ?? this.spillway.book.edition.pathOf('(no rules)', false)
    return chain.enter(target, { ...options, caller: caller as string | undefined })
  }
}

/**
 * `protect` for a framework that fixes the order of parsing and authentication. This gate applies the rules that a
 * request can meet on arrival; those that read its body or its user are left to `later`.
 */
export class StagedRouteGate<Context> extends RouteGate<Context> {
  readonly later: Readonly<Record<LaterStage, Gate<Context>>>
  /** Whether any path has had later rules. Until one has, no request need pay for looking them up. */
  staged = false

  constructor(framework: Framework<Context>, spillway: Spillway, given: ProtectOptions) {
    super(framework, spillway, given)
    const options = parseOptions('protect options', PROTECT_FIELDS, given)
    const gateFor = (stage: LaterStage): Gate<Context> =>
      new LaterGate(framework, spillway, options, (context) =>
        this.staged ? (this.pathOf(context) as StagedPath)[stage] : undefined,
      )
    this.later = { parsed: gateFor('parsed'), authenticated: gateFor('authenticated') }
  }

  protected override pathFor(edition: Edition, target: Target): StagedPath {
    const chainAt = (stage: Stage): Path['chain'] => edition.chainOf(target, (rule) => stageOfRule(rule) === stage)
    const later = (stage: LaterStage): Path | undefined => {
      const chain = chainAt(stage)
      if (!chain.ruled) return undefined
      this.staged = true
      // The request has been counted as inbound, under its route, on arrival.
      return { chain, target: { resource: `${target.resource} (${stage})`, inbound: false, routes: target.routes } }
    }
    return { target, chain: chainAt('arrived'), parsed: later('parsed'), authenticated: later('authenticated') }
  }
}
