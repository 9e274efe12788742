import type { VNode } from 'preact'
import { useDraft } from '../drafts'
import { submitting } from '../hooks'
import { Notice, ProblemNotice } from '../parts/notice'
import { Panel } from '../parts/panel'
import { Diff } from './diff'
import type { Editor } from './editor'
import { useReview } from './review'

/** All the edited rules as one text. Once typed in, it stays with the version that it began from. */
export function YamlView({ editor }: { editor: Editor }): VNode {
  const { app, view, canSave } = editor
  const [draft, setDraft] = useDraft<{ text: string; base: string }>(app, 'yaml')
  const { propose, problem, dialog } = useReview(editor, () => setDraft(undefined))
  return (
    <Panel title="YAML" hint="Secret values show as sha256 digests. What is saved has the values themselves.">
      <form class="padded stack" onSubmit={submitting(() => propose(draft!, 'Edit the YAML'))}>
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
        {draft && <ProblemNotice problem={problem} />}
        <div class="actions">
          <button type="button" disabled={!draft} onClick={() => setDraft(undefined)}>
            Discard
          </button>
          <button class="primary" disabled={!draft}>
            Review
          </button>
        </div>
      </form>
      {dialog}
    </Panel>
  )
}
