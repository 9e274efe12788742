import type { Rule, RuleSet } from '@spillway/core'
import { Identity, isRecord, type RuleOrigin, ruleFileEditing } from '@spillway/core/internal'
import type { Conflict } from '../api-types'
import { planOf } from './in-force'

/** Rules, each with where it comes from in the rules that they were made from. */
export interface Edited {
  readonly rules: readonly Rule[]
  readonly origins: readonly RuleOrigin[]
}

export function isSame(one: unknown, other: unknown): boolean {
  return ruleFileEditing().isSame(one, other)
}

/** Rules that are alike in this are versions of one rule: they have one name or, with none, count the same calls. */
function identityOf(rule: Rule): unknown {
  return [rule.name ?? [new Identity(rule).id, 'allow' in rule], planOf(rule), rule.dryRun === true]
}

/** For each of some rules, the place of the old one that it is a version of. */
function versionsIn(old: readonly Rule[], rules: readonly Rule[]): (number | undefined)[] {
  return ruleFileEditing().pairUp(old, rules, [(rule) => rule, identityOf])
}

/** Some rules, and those of another set that they have no version of. */
export function withMissing(rules: readonly Rule[], others: readonly Rule[]): Rule[] {
  const places = versionsIn(rules, others)
  return [...rules, ...others.filter((_, i) => places[i] === undefined)]
}

/** Each imported rule takes the place of its older version, or is added with its text. */
export function withImported(base: Edited, imported: readonly Rule[], texts: readonly string[]): Edited {
  const [rules, origins] = [[...base.rules], [...base.origins]]
  versionsIn(base.rules, imported).forEach((place, i) => {
    rules[place ?? rules.length] = imported[i]!
    if (place === undefined) origins.push(texts[i])
  })
  return { rules, origins }
}

/** Keeps the changes of both sides, down to single fields and listed values. Where both changed one value, mine wins. */
function mergeValues(base: unknown, theirs: unknown, mine: unknown, isSet = false): unknown {
  if (isSame(base, mine)) return theirs
  if (isSet && Array.isArray(base) && Array.isArray(theirs) && Array.isArray(mine)) {
    const removed = new Set(base).difference(new Set(theirs))
    return [...new Set(mine).difference(removed).union(new Set(theirs).difference(new Set(base)))]
  }
  if (!isRecord(theirs) || !isRecord(mine)) return mine
  const old = isRecord(base) ? base : {}
  const merged = Object.keys({ ...theirs, ...mine }).map((name) => [
    name,
    mergeValues(old[name], theirs[name], mine[name], name === 'allow' || name === 'deny'),
  ])
  return Object.fromEntries(merged.filter(([, value]) => value !== undefined))
}

/**
 * Puts a dry run in the place of the rule that it was tried beside, with whatever was changed in that rule during the trial.
 * @param history Newest first.
 */
export function withEnforced(base: readonly Rule[], index: number, history: readonly RuleSet[]): Edited {
  const trial = base[index]!
  const enforced = Object.fromEntries(Object.entries(trial).filter(([name]) => name !== 'dryRun')) as unknown as Rule
  const placeIn = (rules: readonly Rule[], rule: Rule): number =>
    rule.name === undefined
      ? -1
      : rules.findIndex((it) => it.name === rule.name && isSame(identityOf(it), identityOf(rule)))
  const place = placeIn(base, enforced)
  if (place < 0) return { rules: base.with(index, enforced), origins: [...base.keys()] }

  let start = history.findIndex(({ rules }) => placeIn(rules, trial) >= 0)
  while (start >= 0 && placeIn(history[start + 1]?.rules ?? [], trial) >= 0) start++
  const atStart = history[start]?.rules ?? base
  const merged = mergeValues(atStart[placeIn(atStart, enforced)] ?? base[place], base[place], enforced) as Rule
  return { rules: base.with(place, merged).toSpliced(index, 1), origins: [...base.keys()].toSpliced(index, 1) }
}

/** Makes an edit of `base` again on the rules that somebody else has saved since. The origins that it gives are in theirs. */
export function rebase(
  mine: Edited,
  base: readonly Rule[],
  theirs: readonly Rule[],
  /** Gives the texts of my rules, to bring back one that they have removed. */
  myTexts: () => readonly string[],
): Edited & { conflicts: Conflict[] } {
  const conflicts: Conflict[] = []
  const myVersions = new Map(mine.origins.map((origin, i) => [origin, mine.rules[i]!]))
  const theirOrigins = ruleFileEditing().pairRules(base, theirs)
  const merged = theirs.flatMap((their, origin) => {
    const place = theirOrigins[origin]
    if (place === undefined) return { rule: their, origin }
    const [old, my] = [base[place]!, myVersions.get(place)]
    if (![their, my].some((rule) => isSame(rule, old)) && !isSame(their, my))
      conflicts.push({ base: old, theirs: their, mine: my })
    return my ? { rule: mergeValues(old, their, my) as Rule, origin } : []
  })

  let texts: readonly string[] | undefined
  const theyKept = new Set<RuleOrigin>(theirOrigins)
  const theyAdded = merged.filter(({ origin }) => theirOrigins[origin] === undefined)
  const added = mine.rules.flatMap((rule, i) => {
    const origin = mine.origins[i]
    if (typeof origin !== 'number') return { rule, origin }
    if (theyKept.has(origin) || isSame(rule, base[origin])) return []
    conflicts.push({ base: base[origin], mine: rule })
    return { rule, origin: (texts ??= myTexts())[i] }
  })
  const places = versionsIn(
    theyAdded.map(({ rule }) => rule),
    added.map(({ rule }) => rule),
  )
  const appended = added.filter(({ rule }, i) => {
    const their = theyAdded[places[i] ?? -1]
    if (their && !isSame(their.rule, rule)) conflicts.push({ theirs: their.rule, mine: rule })
    if (their) their.rule = rule
    return !their
  })
  const all = [...merged, ...appended]
  return { rules: all.map(({ rule }) => rule), origins: all.map(({ origin }) => origin), conflicts }
}
