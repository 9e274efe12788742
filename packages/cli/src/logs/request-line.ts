import { METHODS } from 'node:http'

/** The text between two quotes, where a backslash escapes. */
export const QUOTED_TEXT = String.raw`[^"\\]*(?:\\.[^"\\]*)*`
/** Captures the method and the target. */
export const REQUEST_LINE = String.raw`([A-Z-]+) (\S+) HTTP/[\d.]+`

const KNOWN_METHODS = new Set(METHODS)
const ORIGIN = /^[a-z][a-z\d+]*:\/\/[^/?#]*\/?/i
const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|(.))/gi
const CONTROLS: Readonly<Record<string, string>> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }

/** Whether Node's server would have passed such a request to an app. */
export function isHttpRequest(method: string, target: string): boolean {
  return KNOWN_METHODS.has(method) && (target.startsWith('/') || target === '*')
}

/** The path and query of a target that may be a whole URL. */
export function withoutOrigin(target: string): string {
  return target.startsWith('/') ? target : target.replace(ORIGIN, '/')
}

/** Undoes the escapes of nginx, Apache and morgan. A byte becomes one character, as in Node's headers. */
export function unescapeLogText(text: string): string {
  if (!text.includes('\\')) return text
  return text.replace(ESCAPE, (_escape, byte?: string, unit?: string, other: string = '') => {
    const code = byte ?? unit
    return code ? String.fromCharCode(parseInt(code, 16)) : (CONTROLS[other] ?? other)
  })
}
