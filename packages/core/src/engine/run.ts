import { type Block, BlockedError } from '../slots/block'
import { isThenable } from '../time/thenable'
import type { CallContext, CallOptions, Deciding, RunningCall } from './call-context'
import { AttemptContext, type Work } from './outbound/attempt'
import { askRetryIf, type Timing, timingOf } from './outbound/attempt-options'
import { Attempts, type Ending, exitFailed, isRetried, type Policy } from './outbound/attempts'
import { settleResult } from './outbound/settle-result'
import type { RuleRegistry } from './rule-registry'
import { kindOf, NO_OPTIONS, type OptionsKind, type RunOptions } from './run-options'

type Options<T> = RunOptions<unknown, unknown, T>

function refused(block: Block, { onBlocked, fallback }: Options<never>): unknown {
  if (onBlocked) return onBlocked(block)
  return failed(new BlockedError(block), fallback)
}

function failed(error: unknown, fallback: Options<never>['fallback']): unknown {
  if (fallback) return fallback(error)
  throw error
}

/** With a store, a call first hears of the pauses that other instances have begun. */
function enter(registry: RuleRegistry, resource: string, options: CallOptions): Deciding {
  const reading = options.inbound ? undefined : registry.runtime.outbound.shared?.refresh(resource)
  return registry.enterAfter(reading, resource, options)
}

/** For a call that has one attempt and nothing to judge. */
function runOnce<T>(call: CallContext, work: Work<T>, options: Options<T>): unknown {
  return call.blocked ? refused(call.blocked, options) : runAdmitted(call, work, options)
}

function runAdmitted<T>(call: RunningCall, work: Work<T>, options: Options<T>): Promise<unknown> {
  const succeed = (result: T): T => {
    call.exit()
    return result
  }
  const fail = (error: unknown): unknown => {
    exitFailed(call, error, options.signal)
    return failed(error, options.fallback)
  }
  let result: T | PromiseLike<T>
  try {
    result = work.length === 0 ? call.within(work as () => T) : new AttemptContext(1, options.signal).run(call, work)
  } catch (error) {
    return Promise.try(fail, error)
  }
  return Promise.resolve(result).then(succeed, fail)
}

class RunPolicy<T> implements Policy<T, unknown> {
  readonly timing: Timing

  constructor(
    private readonly registry: RuleRegistry,
    private readonly resource: string,
    private readonly options: Options<T>,
  ) {
    this.timing = timingOf('run options', options)
  }

  enter(options: CallOptions): Deciding {
    return enter(this.registry, this.resource, options)
  }

  judge(result: T, call: CallContext): Ending<T> | Promise<Ending<T>> {
    return (this.options.failed ?? this.options.settle) ? this.ask(result, call) : { judgement: 'success', result }
  }

  late(result: T, call: CallContext): void {
    void this.settle(result, call)
  }

  ignores(error: unknown): unknown {
    const { ignore } = this.options
    return ignore && this.registry.runtime.reporter.ask('ignore', ignore, error)
  }

  retries(ending: Ending<T>): unknown {
    if (!('error' in ending)) return true
    return askRetryIf(this.options, ending.error, this.registry.runtime.reporter) ?? isRetried(ending)
  }

  conclude(outcome: Ending<T> | Block): unknown {
    if ('result' in outcome) return outcome.result
    if (!('error' in outcome)) return refused(outcome, this.options)
    return failed(outcome.error, outcome.judgement === 'ignored' ? undefined : this.options.fallback)
  }

  /** A result that `failed` throws on stands, since its work has been done. */
  private async ask(result: T, call: CallContext): Promise<Ending<T>> {
    const { failed } = this.options
    const { reporter } = this.registry.runtime
    const asking = failed && reporter.ask('failed', failed, result)
    await this.settle(result, call)
    return { judgement: (await asking) ? 'error' : 'success', result }
  }

  private settle(result: T, call: CallContext): Promise<void> | undefined {
    const { settle } = this.options
    return settle && settleResult(call, result, settle, this.registry.runtime.reporter)
  }
}

function runInFull<T>(
  registry: RuleRegistry,
  resource: string,
  work: Work<T>,
  options: Options<T>,
  kind: OptionsKind,
): unknown {
  if (kind === 'policy')
    return new Attempts(registry.runtime, resource, work, options, new RunPolicy(registry, resource, options)).run()
  const call = enter(registry, resource, options)
  return isThenable(call) ? call.then((decided) => runOnce(decided, work, options)) : runOnce(call, work, options)
}

/** Runs a function under the rules, and turns a refusal or an error into what the options ask for. It may throw. */
export function run<T>(registry: RuleRegistry, resource: string, work: Work<T>, options: Options<T>): Promise<unknown> {
  const kind = options === NO_OPTIONS ? 'plain' : kindOf(options)
  const admitted = kind === 'plain' && registry.admitPlain(resource)
  return admitted
    ? runAdmitted(admitted, work, options)
    : Promise.resolve(runInFull(registry, resource, work, options, kind))
}
