import type { RuleKind } from '@spillway/core'
import type { VNode } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'
import type { FormField, Forms, Problem } from '../../api-types'
import { ApiError } from '../api'
import { submitting, useAction } from '../hooks'
import { Dialog } from '../parts/dialog'
import { ProblemNotice } from '../parts/notice'
import type { Editor, Fields, Proposal } from './editor'
import { FieldInput } from './field-input'
import { NOTATIONS } from './field-text'
import { Review } from './review'

/** What a form starts from. */
export interface FormStart {
  readonly verb: 'Add' | 'Edit' | 'Override'
  readonly rule: Fields
  /** For an edit: the rule's index. */
  readonly index?: number
}

/** A form as it has been filled in so far. */
export interface FormDraft extends FormStart {
  /** The rules as they were when it opened, whatever is saved meanwhile. */
  readonly base: string
  readonly kind: RuleKind
  /** What was typed, by `fieldKey`. A field that was not touched keeps its value exactly. */
  readonly typed: Readonly<Record<string, string>>
  readonly open: boolean
}

interface Props {
  readonly editor: Editor
  readonly forms: Forms
  readonly draft: FormDraft
  readonly onChange: (draft: FormDraft | undefined) => void
}

type Issues = NonNullable<Problem['issues']>

const PURPOSES: Record<RuleKind, string> = {
  rate: 'Limits how much may pass in a span of time.',
  concurrency: 'Limits how much may be in flight at once.',
  breaker: 'Stops calling something that is failing or slow. Give one of the three maximums.',
  access: 'Admits only, or refuses, the values that you list. Give allow or deny.',
  system: 'Sheds inbound calls when a process is overloaded. Give at least one maximum.',
}

/** A form with more fields than this folds away all but the usual ones, and those that have a value. */
const MAX_UNFOLDED = 12
const USUAL = ['resource', 'name', 'limit', 'window', 'period', 'unit', 'plan', 'by', 'fairBy', 'maxWait', 'dryRun']
/** These mean the same in every kind, and are never folded away. */
const SHARED = ['resource', 'name', 'dryRun']

/** Each kind keeps its own fields, so that nothing that was typed for one turns up in another. */
function fieldKey(kind: RuleKind, name: string): string {
  return SHARED.includes(name) ? name : `${kind} ${name}`
}

export function hasInput({ typed }: FormDraft): boolean {
  return Object.keys(typed).length > 0
}

/** Throws an `ApiError` for text that cannot be read, as the server would for a wrong value. */
function ruleOf({ rule, kind, typed }: FormDraft, fields: readonly FormField[]): Fields {
  const issues: Issues[number][] = []
  const valueOf = ({ name, control }: FormField): unknown => {
    const text = typed[fieldKey(kind, name)]?.trim()
    try {
      return text === undefined ? rule[name] : text ? NOTATIONS[control].read(text) : undefined
    } catch (error) {
      issues.push({ code: 'ERR_SPILLWAY_INVALID_OPTION', path: ['rules', 0, name], message: (error as Error).message })
      return undefined
    }
  }
  const values = Object.fromEntries(fields.map((field) => [field.name, valueOf(field)]))
  if (issues.length > 0) throw new ApiError({ status: 422, detail: 'This rule cannot be used.', issues })
  return { kind, ...values }
}

function fieldOf({ path }: Issues[number]): unknown {
  return path[0] === 'rules' ? path[2] : path[0]
}

/** The engine's messages are written to follow a field's path in a log. */
function asSentence({ message }: Issues[number]): string {
  return message
    .replace('it is missing or undefined.', 'fill this in.')
    .replace(/^[a-z]+ (?=[a-z])/, (word) => word[0]!.toUpperCase() + word.slice(1))
}

export function RuleForm({ editor, forms, draft, onChange }: Props): VNode {
  const { verb, rule: given, index, base, kind, typed } = draft
  const [proposal, setProposal] = useState<Proposal | undefined>(undefined)
  const [resumed] = useState(typed)
  const checked = useRef(draft)
  const form = useRef<HTMLFormElement>(null)
  const action = useAction()
  const fields = forms[kind].toSorted((one, other) => Number(one.name === 'dryRun') - Number(other.name === 'dryRun'))

  const review = (): void => {
    checked.current = draft
    action.run(async () => {
      const rule = ruleOf(draft, fields)
      const note = `${verb} ${typeof rule.name === 'string' ? rule.name : `a ${kind} rule`}`
      setProposal(await editor.propose({ base, changes: [{ index, rule }] }, note))
    })
  }

  useEffect(() => {
    const invalid = form.current?.querySelector<HTMLElement>('[aria-invalid=true]')
    invalid?.closest('details')?.setAttribute('open', '')
    invalid?.focus()
  }, [action.problem])

  const problem = kind === checked.current.kind ? action.problem : undefined
  const issues = problem?.issues ?? []
  const unplaced = issues.filter((issue) => !fields.some(({ name }) => name === fieldOf(issue)))
  const input = (field: FormField): VNode => {
    const { name, control } = field
    const key = fieldKey(kind, name)
    const isChecked = typed[key] === checked.current.typed[key]
    return (
      <FieldInput
        key={key}
        field={field}
        text={typed[key] ?? (given[name] === undefined ? '' : NOTATIONS[control].write(given[name]))}
        errors={isChecked ? issues.filter((issue) => fieldOf(issue) === name).map(asSentence) : []}
        onChange={(text) => onChange({ ...draft, typed: { ...typed, [key]: text } })}
      />
    )
  }
  const isFolded = ({ name }: FormField): boolean =>
    fields.length > MAX_UNFOLDED && !USUAL.includes(name) && given[name] === undefined && !resumed[fieldKey(kind, name)]
  const foldedInUse = fields.filter((field) => isFolded(field) && typed[fieldKey(kind, field.name)])

  return (
    <>
      <Dialog
        title={`${verb} a rule`}
        onClose={() => onChange(hasInput(draft) ? { ...draft, open: false } : undefined)}
      >
        <form ref={form} class="stack" onSubmit={submitting(review)}>
          <div class="field">
            <div class="segments" role="radiogroup" aria-label="Kind" hidden={given.kind !== undefined}>
              {(Object.keys(forms) as RuleKind[]).map((it) => (
                <label key={it}>
                  <input
                    class="visually-hidden"
                    type="radio"
                    name="kind"
                    checked={it === kind}
                    onChange={() => onChange({ ...draft, kind: it })}
                  />
                  {it}
                </label>
              ))}
            </div>
            <p class="hint">{PURPOSES[kind]}</p>
          </div>
          <div class="fields">{fields.filter((field) => !isFolded(field)).map(input)}</div>
          {fields.some(isFolded) && (
            <details key={kind}>
              <summary>
                More fields{foldedInUse.length > 0 && `: ${foldedInUse.map(({ name }) => name).join(', ')}`}
              </summary>
              <div class="fields">{fields.filter(isFolded).map(input)}</div>
            </details>
          )}
          {problem && !problem.issues && <ProblemNotice problem={problem} />}
          {unplaced.length > 0 && <ProblemNotice problem={{ ...problem!, issues: unplaced }} />}
          <div class="actions">
            <button type="button" onClick={() => onChange(undefined)}>
              {hasInput(draft) ? 'Discard' : 'Cancel'}
            </button>
            <button class="primary">Review</button>
          </div>
        </form>
      </Dialog>
      {proposal && (
        <Review
          editor={editor}
          proposal={proposal}
          onBack={() => setProposal(undefined)}
          onSaved={() => onChange(undefined)}
        />
      )}
    </>
  )
}
