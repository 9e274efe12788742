import { validateRules } from '../rules/validate'
import type { RuleSet, RuleSource, Unwatch } from '../rules/rule-source'
import type { RuleRegistry } from './rule-registry'

/** Feeds a source's rules into a registry until the result is called. Bad rules reject at start-up, and are reported later. */
export async function follow(registry: RuleRegistry, source: RuleSource): Promise<Unwatch> {
  const { events, reporter } = registry.runtime
  let stage: 'starting' | 'following' | 'stopped' = 'starting'
  let badStart: { readonly error: unknown } | undefined
  let lastComplaint: string | undefined

  const reject = (error: unknown): void => {
    const complaint = error instanceof Error ? error.message : String(error)
    if (stage === 'stopped' || complaint === lastComplaint) return
    lastComplaint = complaint
    reporter.error(`the last good rules of ${source.name} stay active. ${complaint}`)
    events.emit('rules', { status: 'rejected', source: source.name, error })
  }

  const update = ({ rules, version }: RuleSet): void => {
    if (stage === 'stopped') return
    try {
      const load = (): void => registry.setSource(source, { rules: validateRules(rules), version: String(version) })
      if (stage === 'starting') load()
      else registry.reload(load)
    } catch (error) {
      if (stage === 'starting') badStart = { error }
      else reject(error)
      return
    }
    badStart = lastComplaint = undefined
    events.emit('rules', { status: 'loaded', source: source.name, version: registry.version })
  }

  registry.sources.set(source, undefined)
  let unwatch: Unwatch | undefined
  const stop = async (): Promise<void> => {
    stage = 'stopped'
    await unwatch?.()
  }
  try {
    unwatch = await source.watch({ update, error: reject })
    if (badStart) throw badStart.error
  } catch (error) {
    await stop()
    registry.sources.delete(source)
    registry.invalidate()
    throw error
  }
  stage = 'following'
  return stop
}
