import { render, type VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import 'uplot/dist/uPlot.min.css'
import { onSignedOut } from './api'
import { Shell } from './shell'
import { SignIn } from './sign-in'
import './styles/base.css'
import './styles/layout.css'
import './styles/parts.css'
import './styles/table.css'

/** Takes the token out of a sign-in link, so that it stays in neither the address bar nor the history. */
function takeLinkToken(): string | undefined {
  const prefix = '#token='
  if (!location.hash.startsWith(prefix)) return undefined
  const token = new URLSearchParams(location.hash.slice(1).replaceAll('+', '%2B')).get('token')!
  history.replaceState(null, '', location.pathname)
  return token
}

function Page(): VNode {
  const [linkToken, setLinkToken] = useState(takeLinkToken)
  const [signedIn, setSignedIn] = useState(linkToken === undefined)
  useEffect(() => onSignedOut(() => setSignedIn(false)), [])
  useEffect(() => {
    const followLink = (): void => {
      const token = takeLinkToken()
      if (token === undefined) return
      setLinkToken(token)
      setSignedIn(false)
    }
    addEventListener('hashchange', followLink)
    return () => removeEventListener('hashchange', followLink)
  }, [])

  const enter = (): void => {
    setLinkToken(undefined)
    setSignedIn(true)
  }
  return signedIn ? <Shell onSignOut={() => setSignedIn(false)} /> : <SignIn linkToken={linkToken} onSignIn={enter} />
}

render(<Page />, document.getElementById('root')!)
