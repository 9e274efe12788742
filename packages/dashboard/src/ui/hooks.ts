import { useEffect, useState } from 'preact/hooks'
import type { Problem } from '../api-types'
import { type ApiError, call } from './api'

export interface Polled<T> {
  /** The last good answer. It stays through an error. */
  readonly data: T | undefined
  readonly problem: Problem | undefined
  readonly refresh: () => void
}

const RETRY_MS = 2_000

/**
 * Polls the API while the page is in view.
 * @param body For a question that must stay out of addresses and logs, and so is posted.
 */
export function usePoll<T>(path: string, delayMs: number | ((data: T) => number) = 1_000, body?: object): Polled<T> {
  const question = JSON.stringify([path, body])
  const [state, setState] = useState<{ question?: string; data?: T; problem?: Problem }>({})
  const [round, setRound] = useState(0)
  const refresh = (): void => setRound((last) => last + 1)

  useEffect(() => {
    let active = true
    let timer: number | undefined
    const poll = async (): Promise<void> => {
      if (document.hidden) return
      let waitMs = RETRY_MS
      try {
        const data = await call<T>(body ? 'POST' : 'GET', path, body)
        if (active) setState({ question, data })
        waitMs = typeof delayMs === 'number' ? delayMs : delayMs(data)
      } catch (error) {
        const { problem } = error as ApiError
        if (active)
          setState((last) => ({ question, problem, data: last.question === question ? last.data : undefined }))
      }
      if (active && Number.isFinite(waitMs)) timer = window.setTimeout(() => void poll(), waitMs)
    }
    void poll()
    document.addEventListener('visibilitychange', refresh)
    return () => {
      active = false
      clearTimeout(timer)
      document.removeEventListener('visibilitychange', refresh)
    }
  }, [question, round])

  const { data, problem } = state.question === question ? state : { data: undefined, problem: undefined }
  return { data, problem, refresh }
}

export interface Action {
  readonly busy: boolean
  readonly problem: Problem | undefined
  readonly run: (work: () => Promise<unknown>) => void
}

/** Runs calls to the API that a person asked for, and keeps what went wrong. */
export function useAction(): Action {
  const [state, setState] = useState<{ busy: boolean; problem?: Problem }>({ busy: false })
  const run = (work: () => Promise<unknown>): void => {
    if (state.busy) return
    setState({ busy: true })
    work().then(
      () => setState({ busy: false }),
      (error: ApiError) => setState({ busy: false, problem: error.problem ?? { status: 0, detail: error.message } }),
    )
  }
  return { busy: state.busy, problem: state.problem, run }
}

/** Keeps the second click of a double-click from pressing a button that has just appeared under the pointer. */
export function ignoreDoubleClick(event: MouseEvent): void {
  if (event.detail > 1) event.preventDefault()
}

/** A form's submit handler. */
export function submitting(handle: () => void): (event: Event) => void {
  return (event) => {
    event.preventDefault()
    handle()
  }
}
