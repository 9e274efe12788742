import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { submitting, useAction } from '../hooks'
import { Dialog } from '../parts/dialog'
import { Notice, ProblemNotice } from '../parts/notice'
import { Diff } from './diff'
import type { Editor, Proposal } from './editor'
import { Destination } from './rollout'

interface Props {
  readonly editor: Editor
  readonly proposal: Proposal
  readonly onBack: () => void
  readonly onSaved: () => void
}

/** The last look at a change before it is saved. */
export function Review({ editor, proposal: { base, next, note: suggested }, onBack, onSaved }: Props): VNode {
  const [note, setNote] = useState(suggested)
  const action = useAction()
  const conflict = action.problem?.status === 409
  const save = (): void => action.run(() => editor.save(next.rules, note.trim(), base.version).then(onSaved))
  return (
    <Dialog title="Review the change" onClose={onBack}>
      <form class="stack" onSubmit={submitting(save)}>
        <Diff before={base.yaml} after={next.yaml} />
        <label class="field">
          Note for the history
          <input maxLength={200} value={note} onInput={(event) => setNote(event.currentTarget.value)} />
        </label>
        <p class="hint">
          <Destination destination={editor.view.destination} />
        </p>
        {conflict ? (
          <Notice tone="bad">
            Somebody else saved the rules first, so yours were not saved. Go back, and make your change to theirs.
          </Notice>
        ) : (
          <ProblemNotice problem={action.problem} />
        )}
        <div class="actions">
          <button type="button" onClick={onBack}>
            Back
          </button>
          <button class="primary" disabled={conflict}>
            Save
          </button>
        </div>
      </form>
    </Dialog>
  )
}
