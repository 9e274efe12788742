import { diffArrays } from 'diff'

const DEADLINE_MS = 500
const COMMENT = /(?<=^|\s)#.*/

/** Some lines that take the place of those from `start` up to `end`. */
interface Hunk {
  readonly start: number
  end: number
  readonly lines: string[]
}

/** Undefined if the difference takes too long to find. */
function hunksBetween(base: string[], next: string): Hunk[] | undefined {
  const parts = diffArrays(base, next.split('\n'), { timeout: DEADLINE_MS })
  const hunks: Hunk[] = []
  let at = 0
  for (const { added, removed, value } of parts ?? []) {
    if ((added || removed) && hunks.at(-1)?.end !== at) hunks.push({ start: at, end: at, lines: [] })
    if (added) hunks.at(-1)!.lines.push(...value)
    else at += value.length
    if (removed) hunks.at(-1)!.end = at
  }
  return parts && hunks
}

/** Has both sides' changes to a text. Where both have changed a line, it has mine, with any new comment of theirs above. */
export function mergeLines(base: string, theirs: string, mine: string): string {
  const lines = base.split('\n')
  const [my, their] = [hunksBetween(lines, mine), hunksBetween(lines, theirs)]
  if (!my || !their) return mine
  const kept = their.flatMap((hunk): Hunk | [] => {
    if (my.some((other) => JSON.stringify(other) === JSON.stringify(hunk))) return []
    const clash = my.find(({ start, end }) => start < hunk.end && hunk.start < end)
    if (!clash) return hunk
    const indent = /^ */.exec(lines[clash.start]!)![0]
    const comments = hunk.lines
      .flatMap((line) => COMMENT.exec(line)?.[0] ?? [])
      .filter((it) => !base.includes(it) && !mine.includes(it))
    return { start: clash.start, end: clash.start, lines: comments.map((comment) => indent + comment) }
  })
  const hunks = [...kept, ...my].sort((one, other) => one.start - other.start || one.end - other.end)
  return [
    ...hunks.flatMap((hunk, i) => [...lines.slice(hunks[i - 1]?.end ?? 0, hunk.start), ...hunk.lines]),
    ...lines.slice(hunks.at(-1)?.end ?? 0),
  ].join('\n')
}
