import { hash } from 'node:crypto'
import { setImmediate as nextTurn } from 'node:timers/promises'
import {
  ConfigError,
  type ConfigIssue,
  type Rule,
  type RuleInForce,
  type RuleSet,
  VersionConflictError,
} from '@spillway/core'
import { ruleFileEditing } from '@spillway/core/internal'
import type { Draft, RevisionView, ReviewView, RulesView } from '../api-types'
import { HttpError } from '../http-error'
import type { App } from '../hub/app'
import { rulesInForce } from '../hub/inquiries'
import type { Instance } from '../hub/instance'
import { type Answer, MAX_LISTED, MAX_RULES_BYTES } from '../protocol'
import { applyDraft, type Outcome } from './draft'
import { KnownSecrets } from './known-secrets'
import { RuleDocument } from './rule-document'
import type { RuleHome } from './rule-home'
import { Secrets, withInheritedBy } from './secrets'
import { StoredRules } from './stored-rules'
import { warningsAbout } from './warnings'

/** Reads, reviews and saves an app's rules for an editor, who never sees their secrets. */
export class RuleEditor {
  private readonly stored: StoredRules
  private readonly known = new KnownSecrets()
  /** An open page keeps asking for the rules, and they seldom change. */
  private cached: { readonly key: string; readonly document: RuleDocument } | undefined

  constructor(
    private readonly app: App,
    readonly home: RuleHome,
  ) {
    this.stored = new StoredRules(app, home)
  }

  async present(): Promise<RulesView> {
    const { source, destination } = this.home
    const inForce = await this.inForce()
    const present = await this.reach(this.stored.read())
    const { version, unrecorded = false } = present
    const readOnly = await this.reach(source.whyReadOnly?.())
    return { ...this.documentOf(present, inForce).shown, version, unrecorded, destination, readOnly, inForce }
  }

  /** Reads the history ahead, so that it can be shown while the rules cannot be reached. */
  rememberHistory(): void {
    this.stored.history().catch(() => undefined)
  }

  async history(): Promise<RevisionView[]> {
    const inForce = await this.inForce()
    const revisions = await this.reach(this.stored.history()).catch((error: unknown) => {
      if (this.stored.knownHistory.length === 0) throw error
      return this.stored.knownHistory
    })
    this.recall(revisions, inForce)
    const views: RevisionView[] = []
    for (const revision of revisions) {
      // Inside an app, its requests are served between one large revision and the next.
      await nextTurn()
      const { version, savedAt, note } = revision
      views.push({ ...new RuleDocument(revision, inForce, this.known).shown, version, savedAt, note })
    }
    return views
  }

  /** What a draft would store, and put in force. Throws a `ConfigError` for all that is wrong. */
  async review(draft: Draft): Promise<ReviewView> {
    const inForce = await this.inForce()
    const stored = await this.reach(this.stored.read())
    const present = this.documentOf(stored, inForce)
    const { conflicts, merged, ...outcome } = await this.apply(draft, present, inForce)
    const next = new RuleDocument(outcome, inForce, this.known)
    const { fingerprint } = ruleFileEditing()
    const before = new Set(present.shown.rules.map(fingerprint))
    const touched = next.shown.rules.filter((rule) => !before.has(fingerprint(rule))).slice(0, MAX_LISTED)
    const preview = await this.preview(
      next,
      touched.flatMap(({ name }) => name ?? []),
    )
    const limiters = new Set(inForce.map(({ limiter }) => limiter))
    const hasCalls = (resource: string): boolean => this.app.traffic.resources.has(resource)
    const hide = (rule: Rule | undefined): Rule | undefined =>
      rule && new Secrets([rule], inForce, this.known).hideRule(rule)
    return {
      ...next.shown,
      version: stored.version,
      before: present.shown.yaml,
      merged,
      conflicts: conflicts
        .slice(0, MAX_LISTED)
        .map((it) => ({ base: hide(it.base), theirs: hide(it.theirs), mine: hide(it.mine) })),
      effects: preview && { changes: preview.changes, count: preview.changeCount },
      warnings: preview ? warningsAbout(touched, preview, { limiters, hasCalls }) : [],
      destination: this.home.destination,
      followers: this.followers().length,
      connected: this.app.connected().length,
    }
  }

  /** Sending the same save again is safe: it gives the version that the first one made. */
  async save(draft: Draft, replaces: string, note: string | undefined): Promise<string> {
    const inForce = await this.inForce()
    const stored = await this.reach(this.stored.read())
    if (stored.version !== replaces) {
      const version = await this.reach(this.versionMadeBy(draft, replaces, inForce))
      if (version !== undefined) return version
      throw new HttpError(409, new VersionConflictError(replaces, stored.version).message)
    }
    const readOnly = await this.reach(this.home.source.whyReadOnly?.())
    if (readOnly !== undefined) throw new HttpError(403, `${this.home.source.name} is read-only: ${readOnly}`)
    const { rules, text } = await this.apply(draft, this.documentOf(stored, inForce), inForce)
    await this.preview(new RuleDocument({ rules }, inForce, this.known), [])
    const options = { note, ...(text !== undefined && { text }) }
    return this.reach(this.stored.write(stored, rules, options), 'save')
  }

  private async apply(draft: Draft, present: RuleDocument, inForce: readonly RuleInForce[]): Promise<Outcome> {
    const { rollBackTo, enforce, base = present.shown.yaml } = draft
    const isStale = base !== present.shown.yaml
    const history = isStale || enforce !== undefined ? await this.reach(this.stored.history()) : []
    // The draft may have secrets that have been removed since.
    if (isStale) this.recall(history, inForce)
    const outcome =
      rollBackTo === undefined
        ? this.hiding(() => applyDraft(draft, present, history, this.home.source.name))
        : { ...(await this.revision(rollBackTo)), conflicts: [], merged: false }
    // What is saved must fit in a message to an instance.
    if (Buffer.byteLength(JSON.stringify(outcome.rules)) <= MAX_RULES_BYTES) return outcome
    throw new HttpError(413, `The rules are larger than ${MAX_RULES_BYTES} bytes.`)
  }

  private async revision(version: string): Promise<RuleSet> {
    const found = (await this.reach(this.stored.history())).find((revision) => revision.version === version)
    if (!found) throw new HttpError(404, 'The history no longer has that version.')
    return { ...found, text: found.text?.replaceAll('\r\n', '\n') }
  }

  /** The version that a draft has already made of an earlier one, if it has. */
  private async versionMadeBy(
    draft: Draft,
    replaces: string,
    inForce: readonly RuleInForce[],
  ): Promise<string | undefined> {
    const outcome = await this.revision(replaces)
      .then((base) => this.apply(draft, new RuleDocument(base, inForce, this.known), inForce))
      .catch((error: unknown) => {
        if (error instanceof HttpError && error.status >= 500) throw error
        return undefined
      })
    return outcome && this.stored.successorOf(replaces, outcome)
  }

  /** The instances that edits reach, whichever is picked on the page. */
  private followers(): Instance[] {
    return this.app.connected().filter((instance) => instance.mayFollow(this.home.source.name))
  }

  /** Empty if no instance answers: rules can be edited all the same, and may be what it needs. */
  private inForce(): Promise<RuleInForce[]> {
    return rulesInForce([...this.followers(), ...this.app.connected()]).catch(() => [])
  }

  /** Undefined if no instance answers. Throws a `ConfigError` if one would turn the rules down. It is sent no secrets. */
  private async preview({ shown: { rules } }: RuleDocument, names: string[]): Promise<Answer<'preview'> | undefined> {
    const question = { topic: 'preview', source: this.home.source.name, rules, names } as const
    const preview = await this.followers()[0]
      ?.ask(question)
      .catch(() => undefined)
    if (preview?.issues.length) throw new ConfigError('rules', preview.issues as ConfigIssue[])
    return preview
  }

  private documentOf(set: RuleSet, inForce: readonly RuleInForce[]): RuleDocument {
    // A limit that is declared later can make a secret of a value in rules that have not changed.
    const listing = withInheritedBy(set.rules, inForce)
    const key = hash(
      'sha256',
      JSON.stringify([set.version, set.rules, listing], (_name, it: unknown) =>
        typeof it === 'function' ? 'function' : it,
      ),
    )
    if (this.cached?.key !== key)
      this.cached = { key, document: this.hiding(() => new RuleDocument(set, inForce, this.known)) }
    return this.cached.document
  }

  /** Notes the secrets of earlier versions. */
  private recall(history: readonly RuleSet[], inForce: readonly RuleInForce[]): void {
    for (const { rules } of history) new Secrets(rules, inForce, this.known)
  }

  private hiding<T>(work: () => T): T {
    try {
      return work()
    } catch (error) {
      throw error instanceof ConfigError ? this.known.hideIn(error) : error
    }
  }

  /** Turns what a source throws into an answer. */
  private async reach<T>(work: Promise<T> | T, doing: 'read' | 'save' = 'read'): Promise<T> {
    try {
      return await work
    } catch (error) {
      if (error instanceof HttpError) throw error
      if (error instanceof VersionConflictError) throw new HttpError(409, error.message)
      if (!(error instanceof ConfigError))
        throw new HttpError(502, `The rules cannot be reached: ${(error as Error).message}`)
      if (doing === 'save') throw this.known.hideIn(error)
      this.recall((await this.stored.history().catch(() => [])).slice(0, 1), [])
      throw new HttpError(502, `The rules in ${this.home.source.name} cannot be used.`, {
        issues: this.known.hideIn(error).issues,
      })
    }
  }
}
