import { hostname } from 'node:os'
import type { ConfigIssue } from '@spillway/core'
import { field, parseOptions } from '@spillway/core/internal'
import type { GenericSchema } from 'valibot'
import { MAX_NAME_LENGTH } from './protocol'

/** Whether a value can name an app or an instance. */
export function isName(value: unknown): value is string {
  return typeof value === 'string' && value.trim() !== '' && value.length <= MAX_NAME_LENGTH
}

export const NAME: GenericSchema = field.custom(`text of 1 to ${MAX_NAME_LENGTH} characters`, isName)
export const LOGGER: GenericSchema = field.instance('a logger with warn and error methods, such as console', [
  'warn',
  'error',
])

/** A token must fit in a header. It is checked apart from the other options, whose errors quote the value. */
export function checkToken(name: string, token: string, issues: ConfigIssue[]): void {
  if (/^[\x21-\x7e]+$/.test(token)) return
  const message = 'it has a space or a character outside ASCII. Make one with: openssl rand -hex 24'
  issues.push({ code: 'ERR_SPILLWAY_INVALID_OPTION', path: [name], message })
}

export function checkEngine(subject: string, spillway: unknown): void {
  parseOptions(subject, { spillway: field.instance('a Spillway engine', ['snapshot', 'follow']) }, { spillway })
}

export function defaultInstanceName(): string {
  return `${hostname()}:${process.pid}`
}
