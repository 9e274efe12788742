import type { VNode } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'
import { call } from './api'
import { submitting, useAction } from './hooks'
import logo from './logo.svg'
import { ProblemNotice } from './parts/notice'

interface Props {
  readonly linkToken: string | undefined
  readonly onSignIn: () => void
}

export function SignIn({ linkToken, onSignIn }: Props): VNode {
  const [token, setToken] = useState('')
  const input = useRef<HTMLInputElement>(null)
  const action = useAction()
  const signIn = (token: string): void => action.run(() => call('POST', 'session', { token }).then(onSignIn))
  useEffect(() => {
    if (linkToken === undefined) input.current?.focus()
    else signIn(linkToken)
  }, [linkToken])

  return (
    <main class="sign-in">
      <form class="panel padded stack" onSubmit={submitting(() => signIn(token.trim()))}>
        <h1 class="brand">
          <img src={logo} alt="" /> Spillway
        </h1>
        <label class="field">
          Token
          <input
            ref={input}
            type="password"
            autocomplete="current-password"
            required
            value={token}
            onInput={(event) => setToken(event.currentTarget.value)}
          />
        </label>
        <ProblemNotice problem={action.problem} />
        <button class="primary" disabled={action.busy}>
          Sign in
        </button>
        <p class="hint">
          It is the token that the app gives to <code>dashboard()</code>, or that <code>spillway-dashboard</code> was
          given or printed.
        </p>
      </form>
    </main>
  )
}
