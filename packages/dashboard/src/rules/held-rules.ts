import { parseRules, type RuleSet } from '@spillway/core'
import type { App } from '../hub/app'
import type { Instance } from '../hub/instance'
import { countOf } from './rule-storage'

/**
 * The latest rules that an app's instances hold from a source, among the versions that are wanted. It rejects if one that
 * may hold them does not answer, since an edit would then drop them.
 */
export async function heldRules(
  app: App,
  source: string,
  isWanted: (version: string) => boolean,
): Promise<RuleSet | undefined> {
  // One is asked for each version that is held, and each that has yet to report.
  const holders = new Map<unknown, Instance>()
  for (const instance of app.connected().toReversed()) {
    const version = instance.source(source)?.version
    if (!instance.status || (version !== undefined && isWanted(version))) holders.set(version ?? instance, instance)
  }
  const answers = await Promise.all(Array.from(holders.values(), (holder) => holder.ask({ topic: 'held', source })))
  const [latest] = answers
    .flatMap((held) => (held && isWanted(held.version) ? held : []))
    .sort((one, other) => countOf(other.version) - countOf(one.version))
  return latest && { version: latest.version, rules: parseRules(latest.rules) }
}
