import { useEffect, useState } from 'preact/hooks'
import { type Query, withQuery } from './api'

/** What a screen is about: an app, or one of its instances. */
export type Scope = { readonly app: string; readonly instance?: string }

export interface ScreenProps {
  readonly scope: Scope
  readonly query: Query
}

/** All that is on show is in the address, so that a link to it can be shared. */
export function link(screen: string, query: Query): string {
  return withQuery(`#/${screen}`, query)
}

export function useRoute(): { screen: string; query: Query } {
  const [, setHash] = useState(location.hash)
  useEffect(() => {
    const update = (): void => setHash(location.hash)
    addEventListener('hashchange', update)
    return () => removeEventListener('hashchange', update)
  }, [])
  const [screen = '', search] = location.hash.slice('#/'.length).split('?')
  return { screen, query: Object.fromEntries(new URLSearchParams(search)) }
}
