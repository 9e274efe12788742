import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import type { ActionView } from '../../api-types'
import { call, withQuery } from '../api'
import { timeOfDay } from '../format'
import { ignoreDoubleClick, submitting, useAction } from '../hooks'
import type { Scope } from '../route'
import { Dialog } from './dialog'
import { Empty, ResultNotice, ProblemNotice } from './notice'
import { Table } from './table'

/** An action that the operator must confirm. */
export interface Confirmation {
  readonly title: string
  /** What it does, and where. */
  readonly effect: string
  readonly verb: string
  readonly path: 'reset' | 'ban' | 'unban' | 'credit' | 'breaker' | 'pause'
  readonly body: object
  /** What must still be typed. */
  readonly field?: { readonly name: 'duration' | 'amount'; readonly label: string; readonly initial: string }
}

interface ConfirmProps {
  readonly scope: Scope
  readonly confirmation: Confirmation
  readonly onClose: (done?: ActionView) => void
}

function Confirm({ scope, confirmation: { title, effect, verb, path, body, field }, onClose }: ConfirmProps): VNode {
  const [text, setText] = useState(field?.initial ?? '')
  const action = useAction()
  const isAmount = field?.name === 'amount'
  const typed = field && { [field.name]: isAmount ? Number(text) : text.trim() }
  const perform = (): void =>
    action.run(async () => onClose(await call<ActionView>('POST', withQuery(path, scope), { ...body, ...typed })))
  return (
    <Dialog title={title} onClose={() => onClose()}>
      <form class="stack" onSubmit={submitting(perform)}>
        <p>{effect}</p>
        {field && (
          <label class="field">
            {field.label}
            <input
              {...(isAmount && {
                inputMode: 'decimal',
                pattern: '[0-9]+([.][0-9]+)?',
                title: 'A number, such as 1000',
              })}
              required
              value={text}
              onInput={(event) => setText(event.currentTarget.value)}
            />
          </label>
        )}
        <ProblemNotice problem={action.problem} />
        <div class="actions">
          <button type="button" onClick={() => onClose()}>
            Cancel
          </button>
          <button class="primary" onClick={ignoreDoubleClick}>
            {verb}
          </button>
        </div>
      </form>
    </Dialog>
  )
}

/** Gives a function that asks before it acts, and what shows the question and then the outcome. */
export function useConfirmation(
  scope: Scope,
  onDone: () => void,
): [ask: (confirmation: Confirmation) => void, view: VNode] {
  const [confirmation, setConfirmation] = useState<Confirmation | undefined>(undefined)
  const [done, setDone] = useState<ActionView | undefined>(undefined)
  const close = (outcome?: ActionView): void => {
    setConfirmation(undefined)
    if (!outcome) return
    setDone(outcome)
    onDone()
  }
  const view = (
    <>
      {done && (
        <ResultNotice key={done.at} tone={done.failures.length > 0 ? 'warn' : 'info'}>
          Done on {done.where}: {done.what}. {done.failures.join(' ')}
        </ResultNotice>
      )}
      {confirmation && <Confirm scope={scope} confirmation={confirmation} onClose={close} />}
    </>
  )
  return [setConfirmation, view]
}

export function ActionLog({ actions }: { actions: readonly ActionView[] }): VNode {
  return (
    <Table<ActionView>
      title="What operators have done"
      hint="Since this dashboard started. Its log has each line too."
      rows={actions}
      columns={[
        { title: 'Action', kind: 'prose', value: (row) => row.what },
        { title: 'Time', value: (row) => row.at, cell: (row) => timeOfDay(row.at) },
        { title: 'On', kind: 'prose', value: ({ where, failures }) => [where, ...failures].join('. ') },
      ]}
      pageSize={5}
      empty={<Empty title="Nothing" />}
    />
  )
}
