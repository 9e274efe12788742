import { cleanSelector, ResourcePattern } from '@spillway/core/internal'
import { InvalidArgumentError } from 'commander'

// Each of these reads the value of a flag, so that a bad one is refused before any log is read.

/** For a flag that may be given several times. */
export function listOf<T>(parse: (text: string) => T): (text: string, earlier?: readonly T[]) => T[] {
  return (text, earlier = []) => [...earlier, parse(text)]
}

/** Refuses a repeated flag, which would otherwise replace the first silently. */
export function onlyOne(text: string, earlier: string | undefined): string {
  if (earlier === undefined) return text
  throw new InvalidArgumentError('Give it once, with all the rules in one file.')
}

export function integerFrom(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text)
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`)
  }
}

export function parseRoute(text: string): ResourcePattern {
  let pattern: ResourcePattern
  try {
    pattern = new ResourcePattern(text)
  } catch (error) {
    throw new InvalidArgumentError(`It is not a valid route: ${(error as Error).message}.`)
  }
  if (!pattern.route) throw new InvalidArgumentError(`Give a route such as '/users/:id'.`)
  return pattern
}

export function parseClientSelector(text: string): string {
  const selector = cleanSelector(text)
  if (selector && !/^(resource|param|arg)/.test(selector)) return selector
  throw new InvalidArgumentError('Give a selector that identifies the client, such as ip, header.x-api-key or user.id.')
}

/** With its value forgotten, the flag would take the name of a log, and the page would replace that log. */
export function parseHtmlPath(text: string): string {
  if (/\.html?$/i.test(text)) return text
  throw new InvalidArgumentError('Give a name that ends in .html.')
}
