import { constructFromEvents, type Event, EVENT_ID, parseEvents, YAMLException } from 'js-yaml'
import { EXACT_SCHEMA } from './exact-schema'
import { checkSize, MAX_SIZE, tooLarge, unreadable } from './file-errors'

/** Rules need 7 levels at most, and Sentinel's exports a few more. */
const MAX_DEPTH = 20
/** 10,000 rules of six fields have 130,000. */
const MAX_VALUES = 300_000
/** The punctuation that starts or separates values. */
const PUNCTUATION = /[,[{]|[-?:](?=[\s,\]}])|^\.\.\./gm

/** The likely fix for a syntax error, by what the parser says of it. */
const FIXES: readonly (readonly [reason: RegExp, fix: string])[] = [
  [/alias/, `Put quotes around text that starts with *, as in resource: '*'.`],
  [/duplicated/, 'Give each key once.'],
  [/^tab/, 'Indent with spaces.'],
  [/unexpected end/, 'Close each quote and bracket, and check that the file is complete.'],
  [/escape|hexadecimal/, 'Put single quotes around text that has a backslash.'],
  [/null byte/, 'Save it as UTF-8.'],
]
/** What pasting leaves in a text. The parser trips over these later, and blames something else. */
const PASTE_MISTAKES: readonly (readonly [text: RegExp, fix: string])[] = [
  [/^```/m, 'Remove the ``` lines.'],
  [/^[ \t]*\/[/*]/m, 'Start a comment with #.'],
  [/\u00a0/, 'It has no-break spaces: put ordinary ones in their place.'],
]
const USUAL_FIX =
  'Check the indentation, commas and brackets here and just above, and quote text that has any of :{}[],#!'

/** The content of some YAML or JSON. */
export interface Yaml {
  readonly value: object
  /** What the parser met, each with its place in the text. */
  readonly events: readonly Event[]
}

/** How much there is of a node once its aliases are written out. */
interface ExpandedSize {
  values: number
  size: number
}

/** The parser cannot be stopped halfway, and spends hundreds of bytes on a value that is written in two. */
function checkPunctuation(text: string, name: string): void {
  PUNCTUATION.lastIndex = 0
  for (let count = 1; PUNCTUATION.test(text); count++) {
    if (count <= MAX_VALUES) continue
    throw tooLarge(
      name,
      `it has more than ${MAX_VALUES} commas, colons, dashes and brackets. Split it into several files.`,
    )
  }
}

/** An alias costs the parser nothing, but whoever reads the result pays for each use of it in full. */
function checkExpandedSize(text: string, name: string, events: readonly Event[]): void {
  const total: ExpandedSize = { values: 0, size: 0 }
  const anchors = new Map<string, ExpandedSize>()
  const open: (ExpandedSize & { readonly anchor: string })[] = []
  const close = (): void => {
    const { anchor, values, size } = open.pop()!
    if (anchor) anchors.set(anchor, { values: total.values - values, size: total.size - size })
  }

  for (const event of events) {
    if (event.type === EVENT_ID.POP) {
      close()
      continue
    }
    const anchor = event.type === EVENT_ID.DOCUMENT ? '' : text.slice(event.anchorStart, event.anchorEnd)
    if (event.type === EVENT_ID.ALIAS) {
      total.values += anchors.get(anchor)?.values ?? 0
      total.size += anchors.get(anchor)?.size ?? 0
    } else {
      open.push({ anchor, values: total.values++, size: total.size })
      // Until it closes, an alias to it would make it hold itself.
      if (anchor) anchors.set(anchor, { values: Infinity, size: Infinity })
      if (event.type === EVENT_ID.SCALAR) {
        total.size += event.valueEnd - event.valueStart
        close()
      }
    }
    if (total.values > MAX_VALUES || total.size > MAX_SIZE) {
      const limits = `${MAX_VALUES} keys and values, or ${MAX_SIZE / 2 ** 20} MiB`
      throw tooLarge(name, `with its aliases expanded it holds more than ${limits}. Split it into several files.`)
    }
  }
}

function fixFor(text: string, reason = ''): string {
  const known =
    FIXES.find(([pattern]) => pattern.test(reason)) ?? PASTE_MISTAKES.find(([pattern]) => pattern.test(text))
  return known?.[1] ?? USUAL_FIX
}

function explain({ reason, mark }: YAMLException, text: string, name: string): Error {
  const location = mark ? `${name}:${mark.line + 1}` : name
  if (reason.includes('maxDepth')) return tooLarge(location, `it is nested more than ${MAX_DEPTH} deep.`)
  const fix = fixFor(text, reason)
  return unreadable(location, `${reason.slice(0, 200)}${mark ? ` (column ${mark.column + 1})` : ''}. ${fix}`)
}

/** Reads one YAML map or list, within the limits. JSON is YAML too. Throws a `ConfigError` that quotes no line. */
export function readYaml(text: string, name: string): Yaml {
  checkSize(name, Buffer.byteLength(text))
  checkPunctuation(text, name)
  try {
    const events = parseEvents(text, { maxDepth: MAX_DEPTH })
    checkExpandedSize(text, name, events)
    const [value, ...others] = constructFromEvents(events, {
      source: text,
      schema: EXACT_SCHEMA,
      maxTotalMergeKeys: -1,
    })
    if (others.some((other) => other !== null)) {
      throw unreadable(name, 'it holds several documents. Remove the --- between them, and keep one list of rules.')
    }
    if (value === undefined || value === null) throw unreadable(name, 'it is empty. To have no rules, write rules: [].')
    if (typeof value !== 'object') throw unreadable(name, `it reads as one value, not as rules. ${fixFor(text)}`)
    return { value, events }
  } catch (error) {
    throw error instanceof YAMLException ? explain(error, text, name) : error
  }
}
