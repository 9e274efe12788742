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
import { rulesInForce } from '../hub/queries'
import type { Instance } from '../hub/instance'
import { type Answer, MAX_LISTED, MAX_RULES_BYTES } from '../protocol'
import { applyDraft, type DraftResult } from './draft'
import { KnownSecrets } from './known-secrets'
import { RuleDocument } from './rule-document'
import type { RuleStorage } from './rule-storage'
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
    readonly storage: RuleStorage,
  ) {
    this.stored = new StoredRules(app, storage)
  }

  async view(): Promise<RulesView> {
    const { source, destination } = this.storage
    const inForce = await this.inForce()
    const current = await this.fromSource(this.stored.read())
    const { version, unrecorded = false } = current
    const readOnly = await this.fromSource(source.whyReadOnly?.())
    return { ...this.documentOf(current, inForce).shown, version, unrecorded, destination, readOnly, inForce }
  }

  /** Reads the history ahead, so that it can be shown while the rules cannot be reached. */
  rememberHistory(): void {
    this.stored.history().catch(() => undefined)
  }

  async history(): Promise<RevisionView[]> {
    const inForce = await this.inForce()
    const revisions = await this.fromSource(this.stored.history()).catch((error: unknown) => {
      if (this.stored.knownHistory.length === 0) throw error
      return this.stored.knownHistory
    })
    this.learnSecrets(revisions, inForce)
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
    const stored = await this.fromSource(this.stored.read())
    const current = this.documentOf(stored, inForce)
    const { conflicts, merged, ...edited } = await this.apply(draft, current, inForce)
    const next = new RuleDocument(edited, inForce, this.known)
    const { fingerprint } = ruleFileEditing()
    const before = new Set(current.shown.rules.map(fingerprint))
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
      before: current.shown.yaml,
      merged,
      conflicts: conflicts
        .slice(0, MAX_LISTED)
        .map((it) => ({ base: hide(it.base), theirs: hide(it.theirs), mine: hide(it.mine) })),
      effects: preview && { changes: preview.changes, count: preview.changeCount },
      warnings: preview ? warningsAbout(touched, preview, { limiters, hasCalls }) : [],
      destination: this.storage.destination,
      followers: this.followers().length,
      connected: this.app.connected().length,
    }
  }

  /** Sending the same save again is safe: it gives the version that the first one made. */
  async save(draft: Draft, replaces: string, note: string | undefined): Promise<string> {
    const inForce = await this.inForce()
    const stored = await this.fromSource(this.stored.read())
    if (stored.version !== replaces) {
      const version = await this.fromSource(this.versionMadeBy(draft, replaces, inForce))
      if (version !== undefined) return version
      throw new HttpError(409, new VersionConflictError(replaces, stored.version).message)
    }
    const readOnly = await this.fromSource(this.storage.source.whyReadOnly?.())
    if (readOnly !== undefined) throw new HttpError(403, `${this.storage.source.name} is read-only: ${readOnly}`)
    const { rules, text } = await this.apply(draft, this.documentOf(stored, inForce), inForce)
    await this.preview(new RuleDocument({ rules }, inForce, this.known), [])
    const options = { note, ...(text !== undefined && { text }) }
    return this.fromSource(this.stored.write(stored, rules, options), 'save')
  }

  private async apply(draft: Draft, current: RuleDocument, inForce: readonly RuleInForce[]): Promise<DraftResult> {
    const { rollBackTo, enforce, base = current.shown.yaml } = draft
    const isStale = base !== current.shown.yaml
    const history = isStale || enforce !== undefined ? await this.fromSource(this.stored.history()) : []
    // The draft may have secrets that have been removed since.
    if (isStale) this.learnSecrets(history, inForce)
    const edited =
      rollBackTo === undefined
        ? this.hideSecretsInErrors(() => applyDraft(draft, current, history, this.storage.source.name))
        : { ...(await this.revision(rollBackTo)), conflicts: [], merged: false }
    // What is saved must fit in a message to an instance.
    if (Buffer.byteLength(JSON.stringify(edited.rules)) <= MAX_RULES_BYTES) return edited
    throw new HttpError(413, `The rules are larger than ${MAX_RULES_BYTES} bytes.`)
  }

  private async revision(version: string): Promise<RuleSet> {
    const found = (await this.fromSource(this.stored.history())).find((revision) => revision.version === version)
    if (!found) throw new HttpError(404, 'The history no longer has that version.')
    return { ...found, text: found.text?.replaceAll('\r\n', '\n') }
  }

  /** The version that a draft has already made of an earlier one, if it has. */
  private async versionMadeBy(
    draft: Draft,
    replaces: string,
    inForce: readonly RuleInForce[],
  ): Promise<string | undefined> {
    const edited = await this.revision(replaces)
      .then((base) => this.apply(draft, new RuleDocument(base, inForce, this.known), inForce))
      .catch((error: unknown) => {
        if (error instanceof HttpError && error.status >= 500) throw error
        return undefined
      })
    return edited && this.stored.successorOf(replaces, edited)
  }

  /** The instances that edits reach, whichever is picked on the page. */
  private followers(): Instance[] {
    return this.app.connected().filter((instance) => instance.mayFollow(this.storage.source.name))
  }

  /** Empty if no instance answers: rules can be edited all the same, and may be what it needs. */
  private inForce(): Promise<RuleInForce[]> {
    return rulesInForce([...this.followers(), ...this.app.connected()]).catch(() => [])
  }

  /** Undefined if no instance answers. Throws a `ConfigError` if one would reject the rules. It is sent no secrets. */
  private async preview({ shown: { rules } }: RuleDocument, names: string[]): Promise<Answer<'preview'> | undefined> {
    const question = { topic: 'preview', source: this.storage.source.name, rules, names } as const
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
      this.cached = { key, document: this.hideSecretsInErrors(() => new RuleDocument(set, inForce, this.known)) }
    return this.cached.document
  }

  /** Adds the secrets of earlier versions to those that are known. */
  private learnSecrets(history: readonly RuleSet[], inForce: readonly RuleInForce[]): void {
    for (const { rules } of history) new Secrets(rules, inForce, this.known)
  }

  private hideSecretsInErrors<T>(work: () => T): T {
    try {
      return work()
    } catch (error) {
      throw error instanceof ConfigError ? this.known.hideIn(error) : error
    }
  }

  /** Turns what a source throws into an `HttpError`. */
  private async fromSource<T>(work: Promise<T> | T, doing: 'read' | 'save' = 'read'): Promise<T> {
    try {
      return await work
    } catch (error) {
      if (error instanceof HttpError) throw error
      if (error instanceof VersionConflictError) throw new HttpError(409, error.message)
      if (!(error instanceof ConfigError))
        throw new HttpError(502, `The rules cannot be reached: ${(error as Error).message}`)
      if (doing === 'save') throw this.known.hideIn(error)
      this.learnSecrets((await this.stored.history().catch(() => [])).slice(0, 1), [])
      throw new HttpError(502, `The rules in ${this.storage.source.name} cannot be used.`, {
        issues: this.known.hideIn(error).issues,
      })
    }
  }
}
