import type { Rule, RuleInForce } from '@spillway/core'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import type { Conflict, Draft, Problem, ReviewView } from '../../api-types'
import type { ApiError } from '../api'
import { plural } from '../format'
import { ignoreDoubleClick, submitting, useAction } from '../hooks'
import { Dialog } from '../parts/dialog'
import { Badge, Notice, ProblemNotice } from '../parts/notice'
import { nameOf, resourceOf, summaryOf } from './describe'
import { Diff } from './diff'
import { type Editor, MAX_NOTE_LENGTH, type Proposal } from './editor'
import { Destination } from './rollout'

const MAX_SHOWN = 20

interface Props {
  readonly editor: Editor
  readonly proposal: Proposal
  readonly onBack: () => void
  readonly onSaved: () => void
}

function describe(rule: Rule, byFunction?: boolean): string {
  return `${rule.dryRun ? 'dry run, ' : ''}${rule.kind} on ${resourceOf(rule)}: ${summaryOf(rule, byFunction)}`
}

function BothVersions({ conflict: { base, theirs, mine } }: { conflict: Conflict }): VNode {
  return (
    <li>
      <code>{nameOf((base ?? mine)!)}</code>
      <dl class="versions">
        {base && [<dt>Before</dt>, <dd>{describe(base)}</dd>]}
        <dt>Theirs</dt>
        <dd>{theirs ? describe(theirs) : 'removed'}</dd>
        <dt>Yours</dt>
        <dd>{mine ? describe(mine) : 'removed'}</dd>
      </dl>
    </li>
  )
}

function Effect({ before, after }: { before?: RuleInForce; after?: RuleInForce }): VNode {
  const { label, rule } = (after ?? before)!
  const isInCode = (it: RuleInForce | undefined): boolean => it !== undefined && it.origin !== 'source'
  const what = !before ? 'new' : !after ? 'ends' : isInCode(after) ? 'back to the rule in code' : 'changes'
  return (
    <li>
      <code>{label}</code> {'plan' in rule && <Badge>{rule.plan}</Badge>}{' '}
      {isInCode(before) ? <Badge tone="warn">replaces the rule in code</Badge> : <Badge>{what}</Badge>}
      <dl class="versions">
        {before && [<dt>Now</dt>, <dd>{describe(before.rule, before.byFunction)}</dd>]}
        {after && [<dt>Then</dt>, <dd>{describe(after.rule, after.byFunction)}</dd>]}
      </dl>
    </li>
  )
}

function Effects({ effects }: Pick<ReviewView, 'effects'>): VNode {
  if (!effects)
    return (
      <Notice tone="warn">No instance could say what this will put in force, or whether it would accept it.</Notice>
    )
  return (
    <section aria-label="What will be in force">
      <h3>What will be in force</h3>
      {effects.count === 0 && <p class="hint">The same as now.</p>}
      <ul class="effects">
        {effects.changes.slice(0, MAX_SHOWN).map((change, i) => (
          <Effect key={i} {...change} />
        ))}
        {effects.count > MAX_SHOWN && <li>And {plural(effects.count - MAX_SHOWN, 'more rule')}.</li>}
      </ul>
    </section>
  )
}

/** Shows a change before it is saved. If somebody else saves first, it shows the change on top of theirs. */
export function Review({ editor, proposal: first, onBack, onSaved }: Props): VNode {
  const [proposal, setProposal] = useState(first)
  const [note, setNote] = useState(first.note)
  const action = useAction()
  const { review } = proposal
  const wasOvertaken = proposal !== first
  const save = (): void =>
    action.run(() =>
      editor.save({ ...proposal, note: note.trim() }).then(onSaved, async (error: ApiError) => {
        if (error.problem.status !== 409) throw error
        setProposal(await editor.propose(proposal.draft, note))
      }),
    )
  return (
    <Dialog title="Review the change" onClose={onBack}>
      <form class="stack" onSubmit={submitting(save)}>
        {(wasOvertaken || review.merged) && (
          <Notice tone="warn">
            Somebody else saved the rules first.{wasOvertaken && ' Yours are not saved yet.'} This is your change on top
            of theirs.{review.conflicts.length > 0 && ' Where you both changed one field, yours wins.'}
            <ul class="effects">
              {review.conflicts.slice(0, MAX_SHOWN).map((conflict, i) => (
                <BothVersions key={i} conflict={conflict} />
              ))}
            </ul>
          </Notice>
        )}
        {review.warnings.slice(0, MAX_SHOWN).map((warning, i) => (
          <Notice key={i} tone="warn">
            {warning}
          </Notice>
        ))}
        <Effects effects={review.effects} />
        <section>
          <h3>What will be stored</h3>
          <Diff before={review.before} after={review.yaml} />
        </section>
        <label class="field">
          Note for the history
          <input maxLength={MAX_NOTE_LENGTH} value={note} onInput={(event) => setNote(event.currentTarget.value)} />
        </label>
        <p class="hint">
          <Destination destination={review.destination} />
          {review.destination.mode !== 'memory' &&
            ` This one reaches ${review.followers} of ${plural(review.connected, 'connected instance')}, whichever is picked.`}
        </p>
        <ProblemNotice problem={action.problem} />
        <div class="actions">
          <button type="button" onClick={onBack}>
            Back
          </button>
          <button class="primary" aria-busy={action.busy} disabled={!editor.canSave} onClick={ignoreDoubleClick}>
            {action.busy ? 'Saving…' : 'Save'}
          </button>
        </div>
      </form>
    </Dialog>
  )
}

interface ReviewState {
  /** Has the server check a draft, and then opens the review. */
  readonly propose: (draft: Draft, note: string) => void
  /** Why the latest draft could not be reviewed. */
  readonly problem: Problem | undefined
  readonly dialog: VNode | undefined
}

/** Takes a draft through its review to a save. */
export function useReview(editor: Editor, onSaved?: () => void): ReviewState {
  const [proposal, setProposal] = useState<Proposal | undefined>(undefined)
  const { run, problem } = useAction()
  const close = (): void => setProposal(undefined)
  const saved = (): void => {
    close()
    onSaved?.()
  }
  return {
    propose: (draft, note) => run(async () => setProposal(await editor.propose(draft, note))),
    problem,
    dialog: proposal && <Review editor={editor} proposal={proposal} onBack={close} onSaved={saved} />,
  }
}
