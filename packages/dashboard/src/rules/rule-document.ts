import { parseRules, type Rule, type RuleInForce, type RuleSet } from '@spillway/core'
import { formatRules, ruleFileEditing } from '@spillway/core/internal'
import type { CheckedRules } from '../api-types'
import type { KnownSecrets } from './known-secrets'
import { Secrets } from './secrets'

/** One version of an app's rules: as it is stored, and as an editor may see it. */
export class RuleDocument {
  readonly rules: readonly Rule[]
  /** With plain line feeds, as a browser gives text back. */
  readonly text: string
  /** Whether the text is the one that is stored, and was not made from the rules. */
  readonly hasOwnText: boolean
  readonly secrets: Secrets
  readonly shown: CheckedRules

  /** Throws a `ConfigError` for all that is wrong. */
  constructor({ rules, text }: Omit<RuleSet, 'version'>, inForce: readonly RuleInForce[], known: KnownSecrets) {
    this.rules = parseRules(rules)
    // Sentinel's format lists values in other places, where they would not be hidden.
    this.hasOwnText = text !== undefined && !ruleFileEditing().isSentinelText(text)
    this.text = this.hasOwnText ? text!.replaceAll('\r\n', '\n') : formatRules(this.rules)
    const secrets = (this.secrets = new Secrets(this.rules, inForce, known))
    this.shown = { rules: this.rules.map((rule) => secrets.hideRule(rule)), yaml: secrets.hideText(this.text) }
  }
}
