import { MAX_TEXT_LENGTH } from './fields'
import { digestOf } from './keys'
import { type Fields, isRecord } from './options'
import { cleanSelector, isSecretSource } from './selector'

const LISTING_FIELDS = ['overrides', 'allow', 'deny']

/** Whether the values that a rule lists may be credentials. */
export function listsSecrets({ by, kind, caller, reveal }: Record<string, unknown>): boolean {
  if (reveal === true || reveal === 'true') return false
  // A rule without `by` may have misspelt it, or may inherit one from code.
  if (by === undefined) return kind !== 'access' && caller !== 'other'
  const sourceOf = (selector: unknown): string => (cleanSelector(String(selector)) ?? '').split('.')[0]!
  return [by].flat().some((selector) => typeof selector !== 'string' || isSecretSource(sourceOf(selector)))
}

/** Text that is invalid stays so. */
function hideText(text: string): string {
  if (text.length > MAX_TEXT_LENGTH) return '*'.repeat(text.length)
  return text.trim() === '' || /^sha256:/i.test(text) ? text : digestOf(text)
}

function hide(value: unknown): unknown {
  if (typeof value === 'string' || typeof value === 'number') return hideText(String(value))
  if (Array.isArray(value)) return value.map((item) => (typeof item === 'object' ? [] : hide(item)))
  return isRecord(value) ? Object.fromEntries(Object.entries(value).map(([key, item]) => [hideText(key), item])) : value
}

/**
 * A copy of a rule that has not been validated, with digests in place of the values that may be credentials. What is
 * wrong with the copy can be logged.
 */
export function withSecretsHidden(rule: Record<string, unknown>, fields: Fields): Record<string, unknown> {
  if (!listsSecrets(rule)) return rule
  const mayList = (name: string, value: unknown): boolean =>
    LISTING_FIELDS.includes(name) || (!Object.hasOwn(fields, name) && typeof value === 'object')
  return Object.fromEntries(
    Object.entries(rule).map(([name, value]) => [name, mayList(name, value) ? hide(value) : value]),
  )
}
