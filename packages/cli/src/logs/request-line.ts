import { METHODS } from 'node:http'

/** The text between two quotes, where a backslash escapes. */
export const QUOTED_TEXT = String.raw`[^"\\]*(?:\\.[^"\\]*)*`
/** Captures the method and the target. */
export const REQUEST_LINE = String.raw`([A-Z-]+) (\S+) HTTP/[\d.]+`

const KNOWN_METHODS = new Map(METHODS.map((method) => [method, method]))
const ORIGIN = /^[a-z][a-z\d+]*:\/\/[^/?#]*\/?/i
const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|(.))/gi
const CONTROLS: Readonly<Record<string, string>> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }

/** The method of a request that Node's server would have passed to an app. Nothing for any other. */
export function methodOf(method: string, target: string): string | undefined {
  if (!target.startsWith('/') && target !== '*') return undefined
  // Looking up a new string costs its hash, so the commonest is compared.
  return method === 'GET' ? 'GET' : KNOWN_METHODS.get(method)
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
