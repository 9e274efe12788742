import { type Event, EVENT_ID, getScalarValue } from 'js-yaml'
import type { ConfigIssue } from '../config-error'

interface Place {
  readonly line: number
  children?: Map<string, Place>
}

/** A list or map that is being read. */
interface Frame {
  readonly children: Map<string, Place>
  readonly isMap: boolean
  /** The place of a key whose value comes next. */
  pending?: Place
}

function offsetOf(event: Event): number {
  if (event.type === EVENT_ID.SCALAR) return event.valueStart
  if (event.type === EVENT_ID.ALIAS) return event.anchorStart
  return 'start' in event ? event.start : -1
}

/** Makes a function that gives the line of a field or, if it is not written there, of the nearest thing around it. */
export function lineFinder(text: string, events: readonly Event[]): (path: ConfigIssue['path']) => number {
  const documents = new Map<string, Place>()
  const frames: Frame[] = [{ children: documents, isMap: false }]
  const lineBreaks = text.matchAll(/\r\n?|\n/g)
  let nextBreak = lineBreaks.next().value
  let line = 1

  for (const event of events) {
    if (event.type === EVENT_ID.POP) {
      frames.pop()
      continue
    }
    for (; nextBreak && nextBreak.index < offsetOf(event); line++) nextBreak = lineBreaks.next().value
    const frame = frames.at(-1)!
    const place = frame.pending ?? { line }
    if (frame.pending) {
      frame.pending = undefined
    } else if (frame.isMap) {
      if (event.type === EVENT_ID.SCALAR) frame.children.set(getScalarValue(text, event), place)
      frame.pending = place
    } else {
      frame.children.set(String(frame.children.size), place)
    }
    if (event.type === EVENT_ID.SCALAR || event.type === EVENT_ID.ALIAS) continue
    frames.push({ children: (place.children = new Map<string, Place>()), isMap: event.type === EVENT_ID.MAPPING })
  }

  const root = documents.get('0')!.children!.get('0')!
  return (path) => {
    let place = root
    for (const key of path) {
      const child = place.children?.get(String(key))
      if (!child) break
      place = child
    }
    return place.line
  }
}
