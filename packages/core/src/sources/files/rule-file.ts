import { createHash } from 'node:crypto'
import { readFile, stat } from 'node:fs/promises'
import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { ConfigError } from '../../config/config-error'
import { field } from '../../config/fields'
import { parseOptions } from '../../config/options'
import type { Rule } from '../../rules/rule'
import { checkSize, unreadable } from './file-errors'
import { parseRuleText } from './rule-text'

const PATH_FIELDS = {
  path: field.custom(
    'the path of a rule file, or its file: URL',
    (path) => (typeof path === 'string' && path !== '') || (path instanceof URL && path.protocol === 'file:'),
  ),
}

const FIXES: Readonly<Record<string, string>> = {
  ENOENT: 'Create it, or fix the path.',
  EACCES: 'Let this process read it.',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'Save it as UTF-8.',
}

/** What a file held at one moment. */
export interface Content {
  readonly text: string
  readonly version: string
  readonly savedAt: number
  /** Whether a byte order mark came before the text. */
  readonly hasBom?: boolean
}

/** The version of a file's text. Every instance that has the same text has the same version. */
export function versionOf(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 12)
}

/** Where a rule file is. */
export class RuleFile {
  /** The path as it was given, for messages. */
  readonly name: string
  /** Absolute, so that a later `chdir` changes nothing. */
  readonly path: string

  constructor(subject: string, path: string | URL) {
    parseOptions(subject, PATH_FIELDS, { path })
    this.name = typeof path === 'string' ? path : fileURLToPath(path)
    this.path = resolve(this.name)
  }

  /** Rejects with a `ConfigError`, whose cause is the system's error. */
  async read(): Promise<Content> {
    try {
      const stats = await stat(this.path)
      if (!stats.isFile()) throw unreadable(this.name, 'it is not a file. Give the path of a YAML or JSON file.')
      checkSize(this.name, stats.size)
      const bytes = await readFile(this.path)
      const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes)
      const hasBom = bytes.length > Buffer.byteLength(text)
      return { text, version: versionOf(text), savedAt: Math.round(stats.mtimeMs), hasBom }
    } catch (cause) {
      if (cause instanceof ConfigError) throw cause
      const { code = '', message } = cause as NodeJS.ErrnoException
      throw Object.assign(unreadable(this.name, `it cannot be read (${message}). ${FIXES[code] ?? ''}`.trim()), {
        cause,
      })
    }
  }

  /** Like `read`, but gives undefined if there is no such file. */
  async readIfPresent(): Promise<Content | undefined> {
    return this.read().catch((error: ConfigError) => {
      if ((error.cause as NodeJS.ErrnoException | undefined)?.code === 'ENOENT') return undefined
      throw error
    })
  }
}

/** Reads and checks a rule file. */
export async function loadRules(path: string | URL): Promise<Rule[]> {
  const file = new RuleFile('loadRules arguments', path)
  return parseRuleText((await file.read()).text, file.name)
}
