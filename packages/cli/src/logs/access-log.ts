import { createReadStream } from 'node:fs'
import { stat } from 'node:fs/promises'
import type { Readable } from 'node:stream'
import { CommandError } from '../command-error'
import type { Terminal } from '../output/terminal'
import { CommonLog } from './common-log'
import { FieldMap, JSON_ONLY_FIELDS } from './field-map'
import { JsonLog } from './json-log'
import { linesIn, MAX_LINE_LENGTH } from './lines'
import { LoadBalancerLog } from './load-balancer-log'
import { detailFor, LogContents } from './log-contents'
import type { LogFormat, LoggedRequest, SkipReason } from './logged-request'
import { RequestSorter } from './request-sorter'
import { excerptOf, SkippedLines } from './skipped-lines'

const STANDARD_INPUT = '-'
// eslint-disable-next-line no-control-regex -- Node's stripVTControlCharacters takes quadratic time on some junk
const COLOUR = /\u001b\[[\d;]*m/g

const FORMATS = `These formats can be read, in UTF-8, plain or with gzip:
  the common and combined formats of nginx, Apache and morgan
  JSON lines of pino-http, Caddy and nginx; for other JSON, name its fields, as in --field time=ts --field url=http.path
  the logs of AWS's Application and Classic Load Balancers`

function unreadable(name: string, cause: unknown): Error {
  const { code, message } = cause as NodeJS.ErrnoException
  if (code === undefined) return cause as Error
  const advice = code.startsWith('Z_') ? ' Its gzip is damaged or cut short.' : ''
  return new CommandError(`${name} cannot be read: ${message}.${advice}`, { cause })
}

/** NaN for a pipe. */
async function sizeOf(path: string): Promise<number> {
  if (path === STANDARD_INPUT) return NaN
  const stats = await stat(path).catch((cause) => Promise.reject(unreadable(path, cause)))
  if (stats.isDirectory()) throw new CommandError(`${path} is a folder. Name the logs in it, as in ${path}/*.`)
  return stats.isFile() ? stats.size : NaN
}

/** The flags of every command that reads logs. */
export interface LogFlags {
  readonly field?: readonly string[]
  readonly proxies?: number
  readonly ipv6Prefix?: number
}

/** The requests of some log files, in the order of their times. */
export class AccessLog {
  readonly contents: LogContents
  readonly skipped = new SkippedLines()
  /** What the user should know of how it was read. */
  readonly notes = new Set<string>()
  private readonly sorter = new RequestSorter()
  private readonly fields: FieldMap
  private readonly formats: readonly LogFormat[]
  private readonly formatsSeen = new Set<LogFormat>()

  /**
   * @param fieldFlags The values of `--field`.
   * @param wanted The fields that rules need, such as `duration` and `header.x-api-key`.
   */
  constructor(fieldFlags: readonly string[], wanted: readonly string[]) {
    const fields = new FieldMap(
      fieldFlags,
      wanted.flatMap((field) => detailFor(field) ?? []),
    )
    this.fields = fields
    this.contents = new LogContents([...new Set(wanted)])
    this.formats = [new JsonLog(fields), new CommonLog(fields, this.notes), new LoadBalancerLog(fields)]
  }

  /** Reads files, or standard input if there are none. */
  async read(given: readonly string[], terminal: Terminal): Promise<void> {
    if (given.length === 0 && terminal.stdin.isTTY) throw new CommandError('Name an access log, or pipe one in.')
    const paths = given.length > 0 ? [...new Set(given)] : [STANDARD_INPUT]
    const sizes = await Promise.all(paths.map(sizeOf))
    const progress = terminal.progress(
      'Reading',
      sizes.reduce((sum, size) => sum + size),
    )
    try {
      for (const path of paths) {
        const isFile = path !== STANDARD_INPUT
        const name = isFile ? path : 'standard input'
        const input = isFile ? createReadStream(path) : terminal.stdin
        await this.readOne(name, input, progress.add).catch((cause) => Promise.reject(unreadable(name, cause)))
      }
    } finally {
      progress.stop()
    }
    if (this.contents.requests === 0) throw new CommandError(`The log is empty. ${FORMATS}`)
    this.assertFieldsSupported()
  }

  /** The requests, some at a time. It can be called again. */
  batches(): Generator<LoggedRequest[]> {
    return this.sorter.batches()
  }

  [Symbol.dispose](): void {
    this.sorter.close()
  }

  /** Formats may be mixed, so a `--field` is known to have no effect only once all lines have been read. */
  private assertFieldsSupported(): void {
    for (const field of this.fields.sources.keys()) {
      if (this.formatsSeen.values().some((format) => format.supports(field))) continue
      const formats = JSON_ONLY_FIELDS.includes(field) ? 'JSON logs' : 'JSON, common and combined logs'
      throw new CommandError(
        `--field ${field} works only for ${formats}, and this log has another format. Leave it out.`,
      )
    }
  }

  private async readOne(name: string, input: Readable, onBytes: (count: number) => void): Promise<void> {
    const before = this.contents.requests
    let lineNumber = 0
    let firstSkipped: string | undefined
    for await (const lines of linesIn(input, onBytes)) {
      for (const line of lines) {
        lineNumber++
        const reason = this.readLine(line)
        if (reason === undefined) continue
        this.skipped.add(reason, name, lineNumber, line)
        firstSkipped ??= `Line ${lineNumber} is one of those that ${reason}: ${excerptOf(line)}`
      }
    }
    if (this.contents.requests > before) return
    if (firstSkipped) throw new CommandError(`${name} has no line that can be read. ${FORMATS}\n${firstSkipped}`)
    this.notes.add(`${name} is empty.`)
  }

  /** Gives a reason if it skips the line. */
  private readLine(whole: string): SkipReason | undefined {
    if (whole.length > MAX_LINE_LENGTH) return 'are longer than 1 MiB'
    // A log that was copied from a terminal has colours. Trimming takes off a byte order mark too.
    const line = (whole.includes('\u001b') ? whole.replace(COLOUR, '') : whole).trim()
    if (line === '') return undefined
    for (const format of this.formats) {
      const request = format.parse(line)
      if (typeof request === 'string') return request
      if (!request) continue
      this.formatsSeen.add(format)
      this.contents.add(request)
      this.sorter.add(request)
      return undefined
    }
    return 'are in no known format, or cut short'
  }
}
