import { randomBytes } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import { ConfigError, parseRules } from '@spillway/core'
import { ruleFileEditing } from '@spillway/core/internal'
import * as v from 'valibot'
import type { Archive, Histories } from '../rules/direct-rules'

const FORMAT = 1
const OWNER_ONLY = 0o600

const Revision = v.object({
  version: v.string(),
  savedAt: v.number(),
  note: v.optional(v.string()),
  text: v.optional(v.string()),
  rules: v.pipe(v.unknown(), v.transform(parseRules)),
})
const token = v.optional(v.pipe(v.string(), v.nonEmpty()))
const Content = v.object({
  tokens: v.object({ editor: token, instance: token }),
  apps: v.array(v.object({ name: v.string(), revisions: v.array(Revision) })),
})
type Content = v.InferOutput<typeof Content>

/** The error quotes nothing, because the file holds tokens. */
function parse(path: string, text: string): Content {
  let reason = 'it is not a data file of this command'
  try {
    const content = v.parse(v.looseObject({ format: v.number() }), JSON.parse(text))
    if (content.format === FORMAT) return v.parse(Content, content, { abortEarly: true })
    reason = `it has format ${content.format}, and this release reads format ${FORMAT}`
  } catch (error) {
    if (error instanceof ConfigError) reason = `it holds rules that cannot be used (${error.code})`
  }
  throw new Error(`${path} was left as it is, because ${reason}. Fix it, or name another with --data.`)
}

/** What the command keeps between runs: the tokens that it made, and each app's rules with their history. */
export class DataFile implements Archive {
  histories: Histories
  private readonly tokens: Content['tokens']

  private constructor(
    readonly name: string,
    { tokens, apps }: Content,
  ) {
    this.tokens = tokens
    this.histories = new Map(apps.map(({ name, revisions }) => [name, revisions]))
  }

  static async open(path: string): Promise<DataFile> {
    const text = await readFile(path, 'utf8').catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOENT') throw error
    })
    return new DataFile(path, text === undefined ? { tokens: {}, apps: [] } : parse(path, text))
  }

  /** A token that is made on first use, and is the same after a restart. */
  async token(role: keyof Content['tokens']): Promise<string> {
    if (this.tokens[role] === undefined) {
      this.tokens[role] = randomBytes(24).toString('hex')
      await this.save(this.histories)
    }
    return this.tokens[role]
  }

  async save(histories: Histories): Promise<void> {
    const apps = Array.from(histories, ([name, revisions]) => ({ name, revisions }))
    const text = JSON.stringify({ format: FORMAT, tokens: this.tokens, apps })
    await ruleFileEditing().replaceFile(this.name, `${text}\n`, { mode: OWNER_ONLY })
    this.histories = histories
  }
}
