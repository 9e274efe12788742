import { MAX_TEXT_LENGTH } from '../config/fields'
import { digestOf } from '../keys/mask'
import { isRecord } from '../config/options'
import { cleanSelector, isSecretSource } from '../keys/selector'

/** Whether the values that a rule lists may be credentials. */
export function listsSecrets(rule: object): boolean {
  const { by, kind, caller, reveal } = rule as Record<string, unknown>
  if (reveal === true || reveal === 'true') return false
  // A rule without `by` may have misspelt it, or may inherit one from code.
  if (by === undefined) return kind !== 'access' && caller !== 'other'
  const sourceOf = (selector: unknown): string => (cleanSelector(String(selector)) ?? '').split('.')[0]!
  return [by].flat().some((selector) => typeof selector !== 'string' || isSecretSource(sourceOf(selector)))
}

/** The digest of a listed value. Text that is invalid stays so. */
export function hideText(text: string): string {
  if (text.length > MAX_TEXT_LENGTH) return '*'.repeat(text.length)
  return text.trim() === '' || /^sha256:/i.test(text) ? text : digestOf(text)
}

/** An `overrides`, `allow` or `deny` that has not been validated, with digests in place of what may be credentials. */
export function hideListed(value: unknown, rule: object): unknown {
  if (!listsSecrets(rule)) return value
  if (typeof value === 'string' || typeof value === 'number') return hideText(String(value))
  if (Array.isArray(value)) return value.map((item) => (typeof item === 'object' ? [] : hideListed(item, rule)))
  return isRecord(value) ? Object.fromEntries(Object.entries(value).map(([key, item]) => [hideText(key), item])) : value
}

/** The same for `weights`, whose values are those of `fairBy`. */
export function hideWeights(
  value: unknown,
  { fairBy, reveal }: { readonly fairBy?: unknown; readonly reveal?: unknown },
): unknown {
  return hideListed(value, { by: fairBy, reveal })
}
