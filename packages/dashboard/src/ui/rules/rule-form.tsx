import type { RuleKind } from '@spillway/core'
import type { VNode } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'
import type { FormField, Forms } from '../../api-types'
import { submitting, useAction } from '../hooks'
import { Dialog } from '../parts/dialog'
import { ProblemNotice } from '../parts/notice'
import { type Editor, type Fields, isSame, type Proposal } from './editor'
import { FieldInput } from './field-input'
import { NOTATIONS } from './field-text'
import { Review } from './review'

/** What a form starts from. */
export interface Start {
  readonly verb: 'Add' | 'Edit' | 'Override'
  readonly rule: Fields
}

interface Props {
  readonly editor: Editor
  readonly forms: Forms
  readonly start: Start
  readonly onClose: () => void
}

const PURPOSES: Record<RuleKind, string> = {
  rate: 'Limits how much may pass in a span of time.',
  concurrency: 'Limits how much may be in flight at once.',
  breaker: 'Stops calling something that is failing or slow. Give one of the three maxima.',
  access: 'Admits only, or refuses, the values that you list. Give allow or deny.',
  system: 'Sheds inbound calls when a process is overloaded. Give at least one maximum.',
}

/** A form with more fields than this folds away all but the usual ones, and those that have a value. */
const MAX_UNFOLDED = 12
const USUAL = ['resource', 'name', 'limit', 'window', 'by', 'algorithm', 'dryRun']

export function RuleForm({ editor, forms, start: offered, onClose }: Props): VNode {
  /** The rule as it was when the form opened, whatever is saved meanwhile. */
  const [start] = useState(offered)
  const [kind, setKind] = useState((start.rule.kind ?? 'rate') as RuleKind)
  /** What was typed. A field that was not touched keeps its value exactly. */
  const [typed, setTyped] = useState<Record<string, string>>({})
  const [proposal, setProposal] = useState<Proposal | undefined>(undefined)
  const checked = useRef({ index: -1, typed, kind })
  const form = useRef<HTMLFormElement>(null)
  const action = useAction()
  const fields = forms[kind].toSorted((one, other) => Number(one.name === 'dryRun') - Number(other.name === 'dryRun'))

  const review = (): void => {
    const valueOf = ({ name, control }: FormField): unknown => {
      const text = typed[name]?.trim()
      return text === undefined ? start.rule[name] : text ? NOTATIONS[control].read(text) : undefined
    }
    const rule: Fields = { kind, ...Object.fromEntries(fields.map((field) => [field.name, valueOf(field)])) }
    const rules: readonly unknown[] = editor.view.rules
    const index = start.verb === 'Edit' ? rules.findIndex((it) => isSame(it, start.rule)) : rules.length
    checked.current = { index, typed, kind }
    action.run(async () => {
      if (index < 0) throw new Error('Somebody else has changed or removed this rule. Close this form to see how.')
      const note = `${start.verb} ${typeof rule.name === 'string' ? rule.name : `a ${kind} rule`}`
      setProposal(await editor.propose({ rules: rules.toSpliced(index, 1, rule) }, note))
    })
  }

  useEffect(() => {
    const invalid = form.current?.querySelector<HTMLElement>('[aria-invalid=true]')
    invalid?.closest('details')?.setAttribute('open', '')
    invalid?.focus()
  }, [action.problem])

  const problem = kind === checked.current.kind ? action.problem : undefined
  const issues = problem?.issues ?? []
  const issuesOf = (name: string): typeof issues =>
    issues.filter(({ path }) => path[1] === checked.current.index && path[2] === name)
  const unplaced = issues.filter((issue) => !fields.some(({ name }) => issuesOf(name).includes(issue)))
  const input = (field: FormField): VNode => {
    const { name, control } = field
    const given = start.rule[name]
    return (
      <FieldInput
        key={name}
        field={field}
        text={typed[name] ?? (given === undefined ? '' : NOTATIONS[control].write(given))}
        errors={typed[name] === checked.current.typed[name] ? issuesOf(name).map(({ message }) => message) : []}
        onChange={(text) => setTyped((last) => ({ ...last, [name]: text }))}
      />
    )
  }
  const isFolded = ({ name }: FormField): boolean =>
    fields.length > MAX_UNFOLDED && !USUAL.includes(name) && start.rule[name] === undefined

  return (
    <>
      <Dialog title={`${start.verb} a rule`} onClose={onClose}>
        <form ref={form} class="stack" onSubmit={submitting(review)}>
          <div class="field">
            <div class="segments" role="radiogroup" aria-label="Kind" hidden={start.verb !== 'Add'}>
              {(Object.keys(forms) as RuleKind[]).map((it) => (
                <label key={it}>
                  <input class="unseen" type="radio" name="kind" checked={it === kind} onChange={() => setKind(it)} />
                  {it}
                </label>
              ))}
            </div>
            <p class="hint">{PURPOSES[kind]}</p>
          </div>
          <div class="fields">{fields.filter((field) => !isFolded(field)).map(input)}</div>
          {fields.some(isFolded) && (
            <details>
              <summary>More fields</summary>
              <div class="fields">{fields.filter(isFolded).map(input)}</div>
            </details>
          )}
          {problem && !problem.issues && <ProblemNotice problem={problem} />}
          {unplaced.length > 0 && <ProblemNotice problem={{ ...problem!, issues: unplaced }} />}
          <div class="actions">
            <button type="button" onClick={onClose}>
              Cancel
            </button>
            <button class="primary">Review</button>
          </div>
        </form>
      </Dialog>
      {proposal && (
        <Review editor={editor} proposal={proposal} onBack={() => setProposal(undefined)} onSaved={onClose} />
      )}
    </>
  )
}
