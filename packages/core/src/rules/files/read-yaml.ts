import { constructFromEvents, type Event, EVENT_ID, parseEvents, YAMLException } from 'js-yaml'
import { EXACT_SCHEMA } from './exact-schema'
import { checkSize, MAX_SIZE, tooLarge, unreadable } from './refusals'

/** Rules need 7 levels at most, and Sentinel's exports a few more. */
const MAX_DEPTH = 20
const MAX_VALUES = 1_000_000

/** The likely mend for a syntax error, by what the parser says of it. */
const MENDS: readonly (readonly [reason: RegExp, mend: string])[] = [
  [/alias/, `Put quotes round text that starts with *, as in resource: '*'.`],
  [/duplicated/, 'Give each key once.'],
  [/^tab/, 'Indent with spaces.'],
  [/unexpected end/, 'Close each quote and bracket, and see that the file is whole.'],
  [/escape|hexadecimal/, 'Put single quotes round text that has a backslash.'],
  [/null byte/, 'Save it as UTF-8.'],
]
const USUAL_MEND =
  'Check the indentation, commas and brackets here and just above, and quote text that has any of :{}[],#!'

/** The content of some YAML or JSON. */
export interface Yaml {
  readonly value: unknown
  /** What the parser met, each with its place in the text. */
  readonly events: readonly Event[]
}

/** How much there is of a node once its aliases are written out. */
interface Extent {
  values: number
  size: number
}

/** An alias costs the parser nothing, but whoever reads the result pays for each use of it in full. */
function checkExtent(text: string, name: string, events: readonly Event[]): void {
  const total: Extent = { values: 0, size: 0 }
  const anchors = new Map<string, Extent>()
  const open: (Extent & { readonly anchor: string })[] = []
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
      throw tooLarge(name, `with its aliases written out it holds more than ${limits}. Split it into several files.`)
    }
  }
}

function explain({ reason, mark }: YAMLException, name: string): Error {
  const location = mark ? `${name}:${mark.line + 1}` : name
  if (reason.includes('maxDepth')) return tooLarge(location, `it is nested more than ${MAX_DEPTH} deep.`)
  const mend = MENDS.find(([pattern]) => pattern.test(reason))?.[1] ?? USUAL_MEND
  return unreadable(location, `${reason.slice(0, 200)}${mark ? ` (column ${mark.column + 1})` : ''}. ${mend}`)
}

/** Reads one YAML document, within the limits. JSON is YAML too. Throws a `ConfigError` that never quotes the text. */
export function readYaml(text: string, name: string): Yaml {
  checkSize(name, Buffer.byteLength(text))
  try {
    const events = parseEvents(text, { maxDepth: MAX_DEPTH })
    checkExtent(text, name, events)
    const [value, ...others] = constructFromEvents(events, {
      source: text,
      schema: EXACT_SCHEMA,
      maxTotalMergeKeys: -1,
    })
    if (others.some((other) => other !== null)) {
      throw unreadable(name, 'it holds several documents. Take out the --- between them, and keep one list of rules.')
    }
    return { value, events }
  } catch (error) {
    throw error instanceof YAMLException ? explain(error, name) : error
  }
}
