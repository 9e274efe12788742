import type { Rule, RuleInForce } from '@spillway/core'
import { digestOf, digestsOf, listedValues, replaceListed, ruleFileEditing } from '@spillway/core/internal'
import { commentedOutValues, type KnownSecrets, WORD } from './known-secrets'

const COMMENT = /(?<=^|\s)#.*/gm
const DIGEST = /sha256:\w{64}/g
/** Each place in a comment where a value may start: a digest, a word, or a sign. */
const TOKEN = /sha256:\w{64}|[\w-]+|\S/g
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

/** The text of a valid rule file, with others in the place of some listed values, and with its comments changed. */
function replaceIn(text: string, value: Replace, comment: (text: string, isOwnLine: boolean) => string): string {
  const inComments = (start: number, end?: number): string =>
    text.slice(start, end).replace(COMMENT, (found, offset: number) => {
      const before = text.slice(text.lastIndexOf('\n', start + offset) + 1, start + offset)
      return comment(found, before.trim() === '')
    })
  let result = ''
  let at = 0
  for (const span of ruleFileEditing().listedSpans(text)) {
    const written = text.slice(span.start, span.end)
    result += inComments(at, span.start) + (value(span.value, written) ?? value(span.value.trim(), written) ?? written)
    at = span.end
  }
  return result + inComments(at)
}

/** The secret values of one version of the rules. An editor sees digests in their place, and what is saved has them back. */
export class Secrets {
  private readonly digests = new Map<string, string>()
  /** By digest: the value, and how the text writes it. */
  private readonly values = new Map<string, string>()
  private readonly written = new Map<string, string>()

  private readonly listed: ReadonlySet<string>

  constructor(
    rules: readonly Rule[],
    inForce: readonly RuleInForce[],
    private readonly known: KnownSecrets,
  ) {
    const listed = (this.listed = new Set(rules.flatMap(listedValues)))
    for (const [value, own] of withInheritedBy(rules, inForce).flatMap((rule) => [...digestsOf(rule)])) {
      if (this.digests.has(value)) continue
      // A digest that stood for two things could not be put back.
      let digest = own
      while (listed.has(digest) || this.values.has(digest)) digest = digestOf(digest)
      this.digests.set(value, digest)
      this.values.set(digest, value)
      known.add(value, digest)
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
    return replaceListed(rule, new Map(listedValues(rule).map((digest) => [digest, this.valueOf(digest) ?? digest])))
  }

  /** Of the text that these rules are written in. */
  hideText(text: string): string {
    const note = (digest: string | undefined, written: string): string | undefined => {
      if (digest) this.written.getOrInsert(digest, written)
      return digest
    }
    const lengths = [...new Set(this.digests.keys().map(({ length }) => length))].sort((one, other) => other - one)
    return replaceIn(
      text,
      (value, written) => note(this.digests.get(value), written),
      (comment, isOwnLine) => {
        const values = new Set(isOwnLine ? commentedOutValues(comment) : [])
        const hide = (found: string): string =>
          note(this.digestOfWord(found) ?? (values.has(found) ? digestOf(found) : undefined), found) ?? found
        const whole = [...values]
          .sort((one, other) => other.length - one.length)
          .map((value) => `(?<!\\w)${RegExp.escape(value)}(?!\\w)`)
        const words = values.size > 0 ? new RegExp([...whole, WORD.source].join('|'), 'g') : WORD
        return this.hideListed(comment.replace(words, hide), lengths)
      },
    )
  }

  /** Of a valid rule file that was made from the hidden text. */
  restoreText(text: string): string {
    const restore = (digest: string): string | undefined => this.written.get(digest) ?? this.valueOf(digest)
    return replaceIn(text, restore, (comment) => comment.replace(DIGEST, (digest) => restore(digest) ?? digest))
  }

  /**
   * Hides the listed secrets that are not one word of a comment: those in a URL, and those with a space or a colon.
   * @param lengths Of the secrets, longest first. Trying each costs less than trying each secret.
   */
  private hideListed(comment: string, lengths: readonly number[]): string {
    let result = ''
    let done = 0
    for (const { 0: token, index } of comment.matchAll(TOKEN)) {
      // The first token is the comment's own `#`.
      if (index === 0 || index < done || token.startsWith('sha256:')) continue
      const isSecret = (end: number): boolean =>
        end <= comment.length && !/[\w-]/.test(comment.charAt(end)) && this.digests.has(comment.slice(index, end))
      const length = lengths.find((it) => it > 0 && isSecret(index + it))
      if (length === undefined) continue
      result += comment.slice(done, index) + this.digests.get(comment.slice(index, index + length))!
      done = index + length
    }
    return result + comment.slice(done)
  }

  private valueOf(digest: string): string | undefined {
    return this.values.get(digest) ?? (this.listed.has(digest) ? undefined : this.known.values.get(digest))
  }

  private digestOfWord(word: string): string | undefined {
    return this.listed.has(word) ? this.digests.get(word) : this.known.digestOfWord(word)
  }
}
