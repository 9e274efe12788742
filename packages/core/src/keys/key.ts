import { hash } from 'node:crypto'
import type { Quota } from '../algorithms/quota'
import { digestOf, shortDigest } from './mask'
import { joinValues, type KeySelector, type KeySource, MAX_VALUES, type ParamSource } from './selector'

const MAX_KEY_LENGTH = 128
/** Keys that Spillway makes start with this. A client's key that does is hashed, so it can never pose as one. */
const RESERVED = '\0'
const HASHED = `${RESERVED}#`
const BY_ADDRESS = `${RESERVED}@`
const MISSING = `${RESERVED}-`
const PREFLIGHT = `${RESERVED}?`

/** The key under which a value is counted: the value itself, or its hash when it is long. */
export function keyOf(text: string): string {
  return text.length > MAX_KEY_LENGTH || text.charCodeAt(0) === 0 ? HASHED + hash('sha256', text) : text
}

/** A key as logs, events and the dashboard show it. A secret one shows only the start of its digest. */
export function displayKey(key: string, secret: boolean): string {
  if (key.startsWith(PREFLIGHT)) return `${displayKey(key.slice(PREFLIGHT.length), secret)} (preflight)`
  if (key.startsWith(MISSING)) return '(missing)'
  if (key.startsWith(BY_ADDRESS)) return key.slice(BY_ADDRESS.length)
  if (key.startsWith(HASHED)) return shortDigest(`sha256:${key.slice(HASHED.length)}`)
  return secret ? shortDigest(digestOf(key)) : key
}

/** What a rule must tell for its keys to be built. */
export interface KeyRule {
  readonly selector: KeySelector | undefined
  /** Whether each call gives its key, as the one value of `given`. */
  readonly keyIsGiven: boolean
  /** Whether each caller has a budget of its own. */
  readonly perCaller: boolean
  /** Whether a call that lacks the value of `by` passes, and is not counted by its address. */
  readonly skipsMissing: boolean
  /** Whether preflights have budgets of their own, so that they do not use up those of the requests that follow them. */
  readonly separatesPreflights: boolean
  readonly quotas: { readonly base: Quota; readonly hasOverrides: boolean; of(value: string): Quota }
}

/** Takes the keys of a source, each with the quota that applies to it. */
export interface KeySink<Source> {
  /** @param value What the key was built from. Empty for a shared budget, and undefined for a preflight's. */
  addKey(source: Source, quota: Quota, key: string, value: string | undefined): void
}

/**
 * What came of building keys.
 * - `missing`: the source lacks the value of `by`, and was counted by its address or not at all.
 * - `pooled`: it lacks an address too, and shares one budget with all such.
 * - `uncountable`: it has too many values, or its address is lost. The rule must refuse it.
 */
export type KeyResult = 'found' | 'missing' | 'pooled' | 'uncountable'

function keyFor({ perCaller, selector }: KeyRule, source: KeySource, value: string): string {
  const counted = selector!.countedAs(value, source)
  return keyOf(perCaller ? joinValues([source.caller ?? '', counted]) : counted)
}

/**
 * Builds the keys that a rule counts a call under. Deciding, `peek` and `reset` all come here, so they cannot disagree.
 * @param pattern The route pattern that the call has matched, from which `param.NAME` is read.
 */
export function buildKeys<Source extends KeySource>(
  rule: KeyRule,
  source: Source,
  sink: KeySink<Source>,
  pattern?: ParamSource,
): KeyResult {
  const { selector, quotas } = rule
  const space = rule.separatesPreflights && source.isPreflight?.() ? PREFLIGHT : ''
  if (!selector) {
    const value = rule.keyIsGiven ? source.given![0]! : rule.perCaller ? (source.caller ?? '') : undefined
    if (value === undefined) sink.addKey(source, quotas.base, '', '')
    else sink.addKey(source, quotas.of(value), space + keyOf(value), space ? undefined : value)
    return 'found'
  }
  // Counting a lost address under any stand-in would give a second budget to whoever hangs up in time.
  if (selector.addressIndex >= 0 && source.address()?.standing === 'lost') return 'uncountable'

  const values = selector.values(source, pattern)
  if (values === '') {
    if (rule.skipsMissing) return 'missing'
    const address = source.address()
    if (address?.standing === 'lost') return 'uncountable'
    // Such keys lie in a space that no value can reach.
    const key = (address ? BY_ADDRESS : MISSING) + keyFor(rule, source, address?.key ?? '')
    sink.addKey(source, quotas.base, space + key, space ? undefined : (address?.key ?? ''))
    return address ? 'missing' : 'pooled'
  }
  if (typeof values === 'string') {
    // IPv6 clients are counted by network, but an override names whole addresses and ranges.
    const quota = quotas.hasOverrides
      ? quotas.of(selector.text === 'ip' ? source.address()!.full : values)
      : quotas.base
    sink.addKey(source, quota, space + keyFor(rule, source, values), space ? undefined : values)
  } else {
    if (values.length > MAX_VALUES) return 'uncountable'
    for (const value of values)
      sink.addKey(source, quotas.of(value), space + keyFor(rule, source, value), space ? undefined : value)
  }
  return 'found'
}
