import type { ComponentChildren, VNode } from 'preact'
import { useEffect, useRef } from 'preact/hooks'
import type { Problem } from '../../api-types'
import { shortenDigests } from '../format'
import type { Polled } from '../hooks'

export type Tone = 'good' | 'warn' | 'bad' | 'info' | 'plain'

export function Notice({ tone, children }: { tone: Tone; children: ComponentChildren }): VNode {
  return (
    <div class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      {children}
    </div>
  )
}

/** Says what came of an action. It takes the focus, since the button that began it may be gone. */
export function ResultNotice({ tone, children }: { tone: Tone; children: ComponentChildren }): VNode {
  const element = useRef<HTMLDivElement>(null)
  useEffect(() => element.current!.focus(), [])
  return (
    <div ref={element} class={`notice ${tone}`} role="status" tabIndex={-1}>
      {children}
    </div>
  )
}

export function Badge({ tone = 'plain', children }: { tone?: Tone; children: ComponentChildren }): VNode {
  return <span class={`badge ${tone}`}>{children}</span>
}

export function ProblemNotice({ problem }: { problem: Problem | undefined }): VNode | null {
  if (!problem) return null
  return (
    <Notice tone="bad">
      {problem.detail}
      {problem.issues && (
        <ul>
          {problem.issues.map(({ location, path, message }, i) => (
            <li key={i}>
              <code>{[location?.replace(':', ' '), shortenDigests(path.join('.'))].filter(Boolean).join(', ')}</code>{' '}
              {shortenDigests(message)}
            </li>
          ))}
        </ul>
      )}
    </Notice>
  )
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children && <div>{children}</div>}
    </div>
  )
}

/** Shows data once it has come, and what is wrong meanwhile. A lost connection is the shell's to report. */
export function Loaded<T>({
  polled,
  children,
}: {
  polled: Polled<T>
  children: (data: T) => ComponentChildren
}): VNode {
  const { data, problem } = polled
  return (
    <>
      {problem?.status !== 0 && <ProblemNotice problem={problem} />}
      {data !== undefined && children(data)}
      {data === undefined && !problem && (
        <div class="empty loading" role="status">
          Loading…
        </div>
      )}
    </>
  )
}
