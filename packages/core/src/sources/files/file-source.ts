import type { ConfigError } from '../../config/config-error'
import { field } from '../../config/fields'
import { parseOptions } from '../../config/options'
import type { Rule } from '../../rules/rule'
import {
  type RuleListener,
  type RuleRevision,
  type RuleSet,
  type Unwatch,
  VersionConflictError,
  type WritableRuleSource,
  type WriteOptions,
} from '../../rules/rule-source'
import { parseStorableRules } from './format-rules'
import { pollFile } from './poll-file'
import { replaceFile, whyNotReplaceable } from './replace-file'
import { isSentinelText, rewrite, SENTINEL_READ_ONLY } from './rewrite'
import { type Content, RuleFile, versionOf } from './rule-file'
import { parseRuleText } from './rule-text'
import { checkNotTruncated } from './truncation'

const MAX_REVISIONS = 20
const NEVER_WRITTEN: RuleSet = { rules: [], version: 'none' }
const ANY_TEXT = field.optional(field.custom('text', (it) => typeof it === 'string'))
const WRITE_FIELDS = {
  replaces: field.text(),
  note: ANY_TEXT,
  text: field.unquoted(ANY_TEXT),
}

function withLineEndsOf(old: string | undefined, text: string): string {
  return old?.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text
}

/** Passes versions and errors to a listener, without repeating the last one. */
class Follower {
  private last: string | undefined

  constructor(private readonly listener: RuleListener) {}

  update(set: RuleSet): void {
    if (this.isNew(set.version)) this.listener.update(set)
  }

  error(error: Error): void {
    if (this.isNew(error.message)) this.listener.error(error)
  }

  private isNew(event: string): boolean {
    const isNew = event !== this.last
    this.last = event
    return isNew
  }
}

class FileSource implements WritableRuleSource {
  readonly name: string
  private readonly followers = new Set<Follower>()
  /** The good versions that this process has seen, newest first. */
  private revisions: RuleRevision[] = []
  private sentinelCheck = { text: '', result: false }
  private lastJob: Promise<unknown> = Promise.resolve()

  constructor(private readonly file: RuleFile) {
    this.name = file.name
  }

  watch(listener: RuleListener): Promise<Unwatch> {
    return this.serially(async () => {
      const follower = new Follower(listener)
      const content = await this.file.read()
      follower.update(this.accept(content))
      this.followers.add(follower)
      const stop = pollFile(this.file.path, Buffer.byteLength(content.text), (isUnchanged) =>
        this.serially(() => this.reload(follower, isUnchanged)),
      )
      return () => {
        this.followers.delete(follower)
        stop()
      }
    })
  }

  read(): Promise<RuleSet> {
    return this.serially(() => this.present())
  }

  /** While the file is broken, it starts with the last good version. */
  async history(): Promise<RuleRevision[]> {
    await this.read().catch((error: unknown) => {
      if (this.revisions.length === 0) throw error
    })
    return [...this.revisions]
  }

  async whyReadOnly(): Promise<string | undefined> {
    const { text = '' } = await this.read()
    return this.holdsSentinelRules(text) ? SENTINEL_READ_ONLY : whyNotReplaceable(this.file.path)
  }

  async write(input: readonly Rule[], options: WriteOptions): Promise<RuleSet> {
    const { replaces, note, text: given } = parseOptions('write options', WRITE_FIELDS, options)
    const rules = parseStorableRules(input)
    const expect = ({ version }: { readonly version: string } = NEVER_WRITTEN): void => {
      if (version !== replaces) throw new VersionConflictError(replaces, version)
    }
    return this.serially(async () => {
      const old = await this.file.readIfPresent()
      expect(old)
      const present = old && { text: old.text, rules: this.accept(old).rules }
      const isGiven = given !== undefined && !this.holdsSentinelRules(old?.text)
      const layout = isGiven ? { text: given, rules: parseRuleText(given, this.name) } : present
      const text = withLineEndsOf(old?.text, rewrite(this.name, layout, rules))
      checkNotTruncated(this.name, text, old?.text ?? '')
      await replaceFile(this.file.path, old?.hasBom ? `\uFEFF${text}` : text, {
        confirm: async () => expect(await this.file.readIfPresent()),
      })
      const set = this.record({ text, version: versionOf(text), savedAt: Date.now() }, rules, note)
      for (const follower of this.followers) follower.update(set)
      return set
    })
  }

  /** Reads and writes take turns, so that a slow read cannot bring back what a write has replaced. */
  private serially<T>(job: () => Promise<T>): Promise<T> {
    const result = this.lastJob.then(job)
    this.lastJob = result.catch(() => undefined)
    return result
  }

  /** A file that has gone is an error. Were it an empty set, an editor's next save would drop the rules in force. */
  private async present(): Promise<RuleSet> {
    const content = await (this.revisions.length > 0 ? this.file.read() : this.file.readIfPresent())
    return content ? this.accept(content) : NEVER_WRITTEN
  }

  private async reload(follower: Follower, isUnchanged: () => Promise<boolean>): Promise<'done' | 'retry'> {
    try {
      const content = await this.file.read()
      if (!(await isUnchanged())) return 'retry'
      follower.update(this.accept(content))
    } catch (error) {
      follower.error(error as Error)
      // What the system refused, such as an open with no file descriptors left, may work later with no change to the file.
      if ((error as ConfigError).cause) return 'retry'
    }
    return 'done'
  }

  private accept(content: Content): RuleSet {
    const { text, version } = content
    if (this.revisions[0]?.version === version) return { rules: this.revisions[0].rules, version, text }
    const rules = parseRuleText(text, this.name)
    checkNotTruncated(this.name, text, this.revisions[0]?.text ?? '')
    return this.record(content, rules)
  }

  private record({ text, version, savedAt }: Content, rules: readonly Rule[], note?: string): RuleSet {
    const revision = { rules, version, text, savedAt, ...(note && { note }) }
    if (this.revisions[0]?.version !== version) this.revisions = [revision, ...this.revisions].slice(0, MAX_REVISIONS)
    return { rules, version, text }
  }

  /** An open dashboard keeps asking, so the answer for the latest text is kept. */
  private holdsSentinelRules(text = ''): boolean {
    if (text !== this.sentinelCheck.text) this.sentinelCheck = { text, result: text !== '' && isSentinelText(text) }
    return this.sentinelCheck.result
  }
}

/** Makes the source behind the public `fileSource`. */
export function fileSource(path: string | URL): WritableRuleSource {
  return new FileSource(new RuleFile('fileSource arguments', path))
}
