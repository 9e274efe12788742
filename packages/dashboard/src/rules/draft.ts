import { ConfigError, parseRules, type Rule, type RuleSet } from '@spillway/core'
import { parseRuleText, ruleFileEditing } from '@spillway/core/internal'
import type { Conflict, Draft } from '../api-types'
import { HttpError } from '../http-error'
import { type Edited, rebase, withEnforced, withImported } from './merge'
import { mergeLines } from './merge-lines'
import type { RuleDocument } from './rule-document'

/** A valid rule file. */
interface RuleText {
  readonly text: string
  readonly rules: readonly Rule[]
}

/** What a draft makes of the stored rules. */
export interface DraftResult {
  readonly rules: readonly Rule[]
  /** Left out where the rules alone are stored, and there is no comment to keep. */
  readonly text?: string
  /** Whether somebody has saved since its base. */
  readonly merged: boolean
  readonly conflicts: readonly Conflict[]
}

const parse = (text: string): RuleText => ({ text, rules: parseRuleText(text, 'line') })
const hasComments = (text: string): boolean => /(^|\s)#/.test(text)

/** Reads a text that an editor has sent. It is checked before its secrets are put back, so that no error quotes one. */
function readText(sent: string, { secrets }: RuleDocument): RuleText & { readonly isSentinel: boolean } {
  const text = sent
    .replace(/^\uFEFF/, '')
    .replaceAll('\r\n', '\n')
    .replace(/\n?$/, '\n')
  const { rules } = parse(text)
  const isSentinel = ruleFileEditing().isSentinelText(text)
  const restored = isSentinel ? text : secrets.restoreText(text)
  return { ...(restored === text ? { text, rules } : parse(restored)), isSentinel }
}

function unchanged(rules: readonly Rule[]): Edited {
  return { rules, origins: [...rules.keys()] }
}

function withChanges(base: readonly Rule[], changes: NonNullable<Draft['changes']>, { secrets }: RuleDocument): Edited {
  const rules: (Rule | undefined)[] = [...base]
  for (const { index = rules.length, rule } of changes) {
    if (index > rules.length) throw new HttpError(400, `There is no rule at index ${index}.`)
    rules[index] = rule && secrets.restoreRule(parseRules([rule])[0]!)
  }
  const kept = [...rules.keys()].filter((i) => rules[i])
  return { rules: kept.map((i) => rules[i]!), origins: kept.map((i) => (i < base.length ? i : undefined)) }
}

/** My text, with the lines that somebody else has changed. That keeps their comments; the rules are merged apart. */
function withTheirLines(mine: RuleText, base: string, theirs: string): RuleText {
  try {
    return parse(mergeLines(base, theirs, mine.text))
  } catch (error) {
    if (error instanceof ConfigError) return mine
    throw error
  }
}

/** The rules that a draft makes of its base, and the draft's own text if that is to be kept as it is written. */
function edit(draft: Draft, base: readonly Rule[], current: RuleDocument): Edited & { readonly own?: RuleText } {
  const { pairRules, ruleTexts } = ruleFileEditing()
  const paired = (rules: readonly Rule[]): Edited => ({ rules, origins: pairRules(base, rules) })
  const listed = draft.rules && paired(parseRules(draft.rules).map((rule) => current.secrets.restoreRule(rule)))
  const imported = draft.import ?? (listed && draft.text)
  if (imported !== undefined) {
    const { text, rules, isSentinel } = readText(imported, current)
    return withImported(listed ?? unchanged(base), rules, isSentinel ? [] : ruleTexts(text, rules))
  }
  if (draft.text === undefined) return listed ?? withChanges(base, draft.changes ?? [], current)
  const own = readText(draft.text, current)
  // A script that writes its rules with no comments does not mean to remove those that are there.
  const isKept = !own.isSentinel && (draft.base !== undefined || hasComments(own.text))
  return { ...paired(own.rules), own: isKept ? own : undefined }
}

/**
 * Applies a draft to the stored rules, over whatever was saved since its base. Throws a `ConfigError` for all that is wrong.
 * @param history Newest first. Only `enforce` reads it.
 * @param name That of the source, which for a file says whether it is JSON.
 */
export function applyDraft(
  draft: Draft,
  current: RuleDocument,
  history: readonly RuleSet[],
  name: string,
): DraftResult {
  const { pairRules, rewrite, ruleTexts } = ruleFileEditing()
  const base = (draft.base ?? current.shown.yaml) === current.shown.yaml ? current : readText(draft.base!, current)
  const { enforce } = draft
  if (enforce !== undefined && !base.rules[enforce]?.dryRun)
    throw new HttpError(400, `There is no dry run at index ${enforce}.`)
  const mine: ReturnType<typeof edit> =
    enforce === undefined ? edit(draft, base.rules, current) : withEnforced(base.rules, enforce, history)
  const myTexts = (): string[] => ruleTexts(mine.own?.text ?? rewrite('', base, mine.rules, mine.origins), mine.rules)
  const merged = base.text !== current.text
  const { origins, conflicts, ...result } = merged
    ? rebase(mine, base.rules, current.rules, myTexts)
    : { ...mine, conflicts: [] }
  const rules = parseRules(result.rules)
  const own = mine.own && (merged ? withTheirLines(mine.own, base.text, current.text) : mine.own)
  const mayHaveComments = own ? hasComments(own.text) : origins.some((it) => typeof it === 'string' && hasComments(it))
  if (!current.hasOwnText && !mayHaveComments) return { rules, merged, conflicts }
  if (!own) return { rules, merged, conflicts, text: rewrite(name, current, rules, origins) }
  // A rule of theirs that my text lacks comes with its own.
  const theirTexts = merged ? ruleTexts(current.text, current.rules) : []
  const inOwn = pairRules(own.rules, rules).map((origin, i) => origin ?? theirTexts[Number(origins[i])])
  return { rules, merged, conflicts, text: rewrite(name, own, rules, inOwn) }
}
