import { detach } from '@spillway/core/internal'
import type { SkipReason } from './logged-request'
import { QUOTED_TEXT } from './request-line'

const MAX_EXAMPLES = 3
const MAX_EXAMPLE_LENGTH = 160

/** The lines that were skipped for one reason. */
export interface SkippedGroup {
  readonly reason: SkipReason
  count: number
  readonly examples: { readonly file: string; readonly line: number; readonly text: string }[]
}

/** Captures the colon after a name. */
const JSON_STRING = new RegExp(String.raw`"${QUOTED_TEXT}(?:"(\s*:)?|\\?$)`, 'g')
/** All that follows the first quoted field and its numbers, which is where a log has headers. */
const LATER_FIELDS = new RegExp(String.raw`^([^"]*"${QUOTED_TEXT}"[^"]*)".*`, 's')
const LIKELY_SECRET = /(?<==|\b(?:bearer|basic) )[^\s"&]+|(?=[\w+-]*\d)[\w+-]{20,}/gi

/** Enough of a line to show its format, without the parts where credentials are. */
export function excerptOf(line: string): string {
  const start = line.slice(0, 4 * MAX_EXAMPLE_LENGTH)
  const outline = start.includes('{"')
    ? start.replace(JSON_STRING, (text, colon) => (colon ? text : '"…"'))
    : start.replace(LATER_FIELDS, '$1…')
  const masked = outline.replace(LIKELY_SECRET, '…')
  return detach(masked.length > MAX_EXAMPLE_LENGTH ? `${masked.slice(0, MAX_EXAMPLE_LENGTH).toWellFormed()}…` : masked)
}

/** Counts the lines that give no request, and keeps a few of each kind. */
export class SkippedLines {
  count = 0
  private readonly byReason = new Map<SkipReason, SkippedGroup>()

  get groups(): SkippedGroup[] {
    return [...this.byReason.values()]
  }

  add(reason: SkipReason, file: string, line: number, text: string): void {
    const group = this.byReason.getOrInsertComputed(reason, () => ({ reason, count: 0, examples: [] }))
    this.count++
    if (group.count++ < MAX_EXAMPLES) group.examples.push({ file, line, text: excerptOf(text) })
  }
}
