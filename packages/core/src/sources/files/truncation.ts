import { unreadable } from './file-errors'

/** YAML's own mark for the end of a document. */
const END_MARK = /^\.\.\.(\s|$)/m
/** JSON, which is never valid when it is cut short. */
const BRACKETED = /^\s*[[{]/
const LINE_BREAK = /[\r\n]/

function endsWithLineBreak(text: string): boolean {
  return LINE_BREAK.test(text.slice(text.trimEnd().length))
}

/**
 * YAML that was cut short can be valid, with rules missing or `limit: 1000` read as `limit: 10`. So this refuses a
 * text that has lost the ending that the last good one had.
 */
export function checkNotTruncated(name: string, text: string, lastGood: string): void {
  if (BRACKETED.test(text)) return
  if (END_MARK.test(lastGood) && !END_MARK.test(text)) {
    throw unreadable(name, 'it looks half-written: its last line, ..., is gone. If it is complete, put that line back.')
  }
  if (endsWithLineBreak(lastGood) && !endsWithLineBreak(text) && text.length < lastGood.trimEnd().length) {
    throw unreadable(
      name,
      'it looks half-written: it is shorter, and stops within a line. If it is complete, end that line.',
    )
  }
}
