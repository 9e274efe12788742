import { MAX_TEXT_LENGTH } from '../config/fields'
import { isRecord } from '../config/options'
import { AddressRange } from '../keys/address'
import { digestOf, isDigest } from '../keys/mask'
import { type By, cleanSelector, isSecretSource, KeySelector } from '../keys/selector'

/** The fields that list values, each with the field that says what those are values of. */
export const LISTING_FIELDS = { overrides: 'by', allow: 'by', deny: 'by', weights: 'fairBy' } as const

type Listing = readonly (string | number)[] | Readonly<Record<string, unknown>>

/** The lists and maps of values that a rule has, each with the name of its field. */
function listingsOf(rule: object): [keyof typeof LISTING_FIELDS, Listing][] {
  return Object.entries(rule).filter(([name, value]) => value && Object.hasOwn(LISTING_FIELDS, name)) as never
}

/** The values that a valid rule lists. */
export function listedValues(rule: object): string[] {
  return listingsOf(rule).flatMap(([, listing]) => valuesIn(listing))
}

function valuesIn(listing: Listing): string[] {
  return Array.isArray(listing) ? listing.map(String) : Object.keys(listing)
}

/** The values that a valid rule lists and that may be credentials, each with the digest that means the same. */
export function digestsOf(rule: object): Map<string, string> {
  const digests = new Map<string, string>()
  for (const [name, listing] of listingsOf(rule)) {
    const by = Reflect.get(rule, LISTING_FIELDS[name]) as By | undefined
    if (!listsSecrets({ ...rule, by })) continue
    const selector = by && new KeySelector(by)
    for (const value of valuesIn(listing)) {
      if (!isDigest(value) && !AddressRange.parse(value))
        digests.set(value, digestOf(selector?.normalize(value) ?? value))
    }
  }
  return digests
}

/** A valid rule, with others in the place of some of the values that it lists. */
export function replaceListed<R extends object>(rule: R, replacements: ReadonlyMap<string, string>): R {
  if (replacements.size === 0) return rule
  const replace = <T>(value: T): T | string => replacements.get(String(value)) ?? value
  const replaced = listingsOf(rule).map(([name, listing]) => [
    name,
    Array.isArray(listing)
      ? listing.map(replace)
      : Object.fromEntries(Object.entries(listing).map(([value, limit]) => [replace(value), limit])),
  ])
  return { ...rule, ...(Object.fromEntries(replaced) as object) }
}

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
