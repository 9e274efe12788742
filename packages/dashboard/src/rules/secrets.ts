import type { Rule, RuleInForce } from '@spillway/core'
import { digestOf, digestsOf, listedValues, replaceListed, ruleFileEditing } from '@spillway/core/internal'

const COMMENT = /(?<=^|\s)#.*/gm
const WORD = /sha256:\w{64}|[\w-]+(?:[.+/=~@][\w-]+)*=*/g
/** A word in a comment that is hidden although no rule lists it, as the key in a line that is commented out. */
const LIKE_A_CREDENTIAL = /^(?=.*\d)(?=.*[a-z])[\w-]{20,}$/i
/** Stands for a `by` that is a function, whose values are taken for secrets. */
const UNKNOWN_BY = (): undefined => undefined

type Replace = (text: string, written: string) => string | undefined

/** For each rule that lists values: what they are values of. A named rule may take its `by` from the one that it overrides. */
export function withInheritedBy(rules: readonly Rule[], inForce: readonly RuleInForce[]): object[] {
  const listing = rules.filter((rule) => listedValues(rule).length > 0)
  const byName = new Map<string | undefined, RuleInForce>()
  if (listing.length > 0) for (const it of inForce.toReversed()) byName.set(it.rule.name, it).set(it.label, it)
  return listing.map((rule) => {
    const overridden = rule.name === undefined ? undefined : byName.get(rule.name)
    if (!overridden) return rule
    const { by, fairBy, reveal } = overridden.rule as Rule & Record<string, unknown>
    return { by: overridden.byFunction ? UNKNOWN_BY : by, fairBy, reveal, ...rule }
  })
}

/** The text of a valid rule file, with others in the place of some listed values, and of some words in its comments. */
function replaceIn(text: string, value: Replace, word: Replace): string {
  const inComments = (part: string): string =>
    part.replace(COMMENT, (comment) => comment.replace(WORD, (found) => word(found, found) ?? found))
  let result = ''
  let at = 0
  for (const span of ruleFileEditing().listedSpans(text)) {
    const written = text.slice(span.start, span.end)
    result +=
      inComments(text.slice(at, span.start)) +
      (value(span.value, written) ?? value(span.value.trim(), written) ?? written)
    at = span.end
  }
  return result + inComments(text.slice(at))
}

/** The secret values of one version of the rules. An editor sees digests in their place, and what is saved has them back. */
export class Secrets {
  private readonly digests = new Map<string, string>()
  /** By digest: the value, and how the text writes it. */
  private readonly values = new Map<string, string>()
  private readonly written = new Map<string, string>()

  constructor(rules: readonly Rule[], inForce: readonly RuleInForce[]) {
    const listed = new Set(rules.flatMap(listedValues))
    for (const [value, own] of withInheritedBy(rules, inForce).flatMap((rule) => [...digestsOf(rule)])) {
      if (this.digests.has(value)) continue
      // A digest that stood for two things could not be put back.
      let digest = own
      while (listed.has(digest) || this.values.has(digest)) digest = digestOf(digest)
      this.digests.set(value, digest)
      this.values.set(digest, value)
    }
    // While no instance says what a rule inherits, more is hidden. A draft from then must lose nothing either.
    for (const value of listed) {
      const digest = this.digests.has(value) ? undefined : digestOf(value)
      if (digest && !listed.has(digest)) this.values.getOrInsert(digest, value)
    }
  }

  hideRule(rule: Rule): Rule {
    return replaceListed(rule, this.digests)
  }

  restoreRule(rule: Rule): Rule {
    return replaceListed(rule, this.values)
  }

  /** Of the text that these rules are written in. */
  hideText(text: string): string {
    const noting =
      (hide: (text: string) => string | undefined): Replace =>
      (found, written) => {
        const digest = hide(found)
        if (digest) this.written.getOrInsert(digest, written)
        return digest
      }
    return replaceIn(
      text,
      noting((value) => this.digests.get(value)),
      noting(this.hideWord),
    )
  }

  /** Of a valid rule file that was made from the hidden text. */
  restoreText(text: string): string {
    const restore: Replace = (digest) => this.written.get(digest) ?? this.values.get(digest)
    return replaceIn(text, restore, restore)
  }

  /** Of a message that may quote the rules. */
  hideMessage(message: string): string {
    return message.replace(WORD, (word) => this.hideWord(word) ?? word)
  }

  private readonly hideWord = (word: string): string | undefined =>
    this.digests.get(word) ?? (LIKE_A_CREDENTIAL.test(word) ? digestOf(word) : undefined)
}
