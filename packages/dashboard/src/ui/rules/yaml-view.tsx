import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { useDraft } from '../drafts'
import { submitting, useAction } from '../hooks'
import { Notice, ProblemNotice } from '../parts/notice'
import { Panel } from '../parts/panel'
import { Diff } from './diff'
import type { Editor, Proposal } from './editor'
import { Review } from './review'

/** All the edited rules as one text. Once typed in, it stays with the version that it began from. */
export function YamlView({ editor }: { editor: Editor }): VNode {
  const { app, view, canSave } = editor
  const [draft, setDraft] = useDraft<{ text: string; base: string }>(app, 'yaml')
  const [proposal, setProposal] = useState<Proposal | undefined>(undefined)
  const action = useAction()
  const review = (): void => action.run(async () => setProposal(await editor.propose(draft!, 'Edit the YAML')))
  const saved = (): void => {
    setProposal(undefined)
    setDraft(undefined)
  }
  return (
    <Panel title="YAML" hint="Secret values show as sha256 digests. What is saved has the values themselves.">
      <form class="padded stack" onSubmit={submitting(review)}>
        <textarea
          aria-label="Rules as YAML"
          rows={20}
          wrap="off"
          spellcheck={false}
          readOnly={!canSave}
          value={draft?.text ?? view.yaml}
          onInput={(event) => setDraft({ text: event.currentTarget.value, base: draft?.base ?? view.yaml })}
        />
        {draft && draft.base !== view.yaml && (
          <>
            <Notice tone="warn">Somebody saved this change while you were typing. Yours will go on top of it.</Notice>
            <Diff label="Their change" before={draft.base} after={view.yaml} />
          </>
        )}
        {draft && <ProblemNotice problem={action.problem} />}
        <div class="actions">
          <button type="button" disabled={!draft} onClick={() => setDraft(undefined)}>
            Discard
          </button>
          <button class="primary" disabled={!draft}>
            Review
          </button>
        </div>
      </form>
      {proposal && <Review editor={editor} proposal={proposal} onBack={() => setProposal(undefined)} onSaved={saved} />}
    </Panel>
  )
}
