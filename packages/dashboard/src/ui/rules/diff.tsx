import { structuredPatch } from 'diff'
import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import { shortenDigests } from '../format'
import { Empty } from '../parts/notice'

const CONTEXT_LINES = 6
const DEADLINE_MS = 2_000
const MAX_LINES = 5_000

export function Diff({ before, after, label = 'Changes' }: { before: string; after: string; label?: string }): VNode {
  const patch = useMemo(
    () => structuredPatch('', '', before, after, '', '', { context: CONTEXT_LINES, timeout: DEADLINE_MS }),
    [before, after],
  )
  const lines = patch?.hunks.flatMap((hunk, i) => (i > 0 ? [' ⋯', ...hunk.lines] : hunk.lines))
  if (!lines || lines.length > MAX_LINES) return <Empty title="The change is too large to show" />
  if (lines.length === 0) return <Empty title="The rules are the same" />
  return (
    <pre class="diff" tabIndex={0} aria-label={label}>
      {lines.map((line, i) => {
        const Tag = line.startsWith('+') ? 'ins' : line.startsWith('-') ? 'del' : 'span'
        return <Tag key={i}>{`${line[0]} ${shortenDigests(line.slice(1))}`}</Tag>
      })}
    </pre>
  )
}
