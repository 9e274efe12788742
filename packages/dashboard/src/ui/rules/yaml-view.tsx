import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { submitting, useAction } from '../hooks'
import { Notice, ProblemNotice } from '../parts/notice'
import { Panel } from '../parts/panel'
import { Diff } from './diff'
import type { Editor, Proposal } from './editor'
import { Review } from './review'

/** All the edited rules as one text. Once typed in, it stays with the version that it began from. */
export function YamlView({ editor }: { editor: Editor }): VNode {
  const { view } = editor
  const [draft, setDraft] = useState<{ text: string; base: Proposal['base'] } | undefined>(undefined)
  const [proposal, setProposal] = useState<Proposal | undefined>(undefined)
  const action = useAction()
  const review = (): void =>
    action.run(async () => setProposal(await editor.propose({ text: draft!.text }, 'Edit the YAML', draft!.base)))
  const saved = (): void => {
    setProposal(undefined)
    setDraft(undefined)
  }
  return (
    <Panel
      title="YAML"
      hint="Secret values show as sha256 digests, which mean the same. One that you type is saved as its digest."
    >
      <form class="padded stack" onSubmit={submitting(review)}>
        <textarea
          aria-label="Rules as YAML"
          rows={20}
          wrap="off"
          spellcheck={false}
          value={draft?.text ?? view.yaml}
          onInput={(event) => setDraft({ text: event.currentTarget.value, base: draft?.base ?? view })}
        />
        {draft && draft.base.version !== view.version && (
          <>
            <Notice tone="warn">
              Somebody saved this change while you were typing. Add it to your text, then{' '}
              <button type="button" class="small" onClick={() => setDraft({ ...draft, base: view })}>
                Go on from their version
              </button>
            </Notice>
            <Diff before={draft.base.yaml} after={view.yaml} />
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
