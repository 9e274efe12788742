import { ConfigError } from '@spillway/core'
import { digestOf, isAddressOrRange, isDigest, RULE_FIELDS } from '@spillway/core/internal'

export const WORD = /sha256:\w{64}|[\w-]+(?:[.+/=~@][\w-]+)*=*/g
/** A word that is hidden although no rule has listed it. */
const LIKE_A_CREDENTIAL = /^(?=.*\d)(?=.*[a-z])[\w-]{20,}$/i
const MAX_KNOWN = 200_000
const MAX_COMMENT_LENGTH = 10_000
const FIELD_NAMES = new Set(Object.values(RULE_FIELDS).flatMap(Object.keys))

/** How the values of a list or a map look in a comment: as an item, as a key with a limit, and in brackets. */
const COMMENTED_OUT = [
  /^#\s*-\s+(?<values>[^\s{#]+|'.*'|".*")\s*(?:#|$)/g,
  /(?:^#|[{,])\s*(?<values>[^\s{,#]+|'[^']*'|"[^"]*"):\s*(?:[\d.]+\s*(?=[,}#]|$)|\{\s*limit)/g,
  /\b(?:allow|deny):\s*\[(?<values>[^\]]*)/g,
]

/** What a line that is commented out has where a rule would list values. No rule says whether those are secret. */
export function commentedOutValues(comment: string): string[] {
  return COMMENTED_OUT.flatMap((pattern) => [...comment.slice(0, MAX_COMMENT_LENGTH).matchAll(pattern)])
    .flatMap(({ groups }) => groups!.values!.split(','))
    .map((value) => value.trim().replace(/^(['"])(.*)\1$/, '$2'))
    .filter((value) => value && !FIELD_NAMES.has(value) && !isDigest(value) && !isAddressOrRange(value))
}

/** The secret values that an app's rules have had. One that is removed may still be in a comment, or in somebody's draft. */
export class KnownSecrets {
  private readonly digests = new Map<string, string>()
  readonly values = new Map<string, string>()

  add(value: string, digest: string): void {
    if (this.digests.size >= MAX_KNOWN) for (const map of [this.digests, this.values]) map.clear()
    this.digests.set(value, digest)
    this.values.set(digest, value)
  }

  /** What to show in the place of a word of free text, if that may be a secret. */
  digestOfWord(word: string): string | undefined {
    return this.digests.get(word) ?? (LIKE_A_CREDENTIAL.test(word) ? digestOf(word) : undefined)
  }

  /** An error about rules may quote them. */
  hideIn({ issues }: ConfigError): ConfigError {
    const hide = (text: string): string => text.replace(WORD, (word) => this.digestOfWord(word) ?? word)
    const hidden = issues.map((issue) => ({
      ...issue,
      path: issue.path.map((key) => (typeof key === 'string' ? hide(key) : key)),
      message: hide(issue.message),
    }))
    return new ConfigError('rules', hidden)
  }
}
