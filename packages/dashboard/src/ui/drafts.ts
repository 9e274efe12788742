import { useState } from 'preact/hooks'

/** They may hold secrets, so they are kept in memory only, and the browser asks before the page is left. */
const drafts = new Map<string, unknown>()

addEventListener('beforeunload', (event) => {
  if (drafts.size > 0) event.preventDefault()
})

/** State that outlives its screen, and a sign-in. Undefined discards it. */
export function useDraft<T>(app: string, name: string): [T | undefined, (draft: T | undefined) => void] {
  const key = JSON.stringify([app, name])
  const [, setLatest] = useState<unknown>(undefined)
  const set = (draft: T | undefined): void => {
    if (draft === undefined) drafts.delete(key)
    else drafts.set(key, draft)
    setLatest([draft])
  }
  return [drafts.get(key) as T | undefined, set]
}
