import type { VNode } from 'preact'
import type { FormField } from '../../api-types'
import { NOTATIONS } from './field-text'

interface Props {
  readonly field: FormField
  readonly text: string
  readonly errors: readonly string[]
  readonly onChange: (text: string) => void
}

/** One field of a rule, under the name that it has in code and files. */
export function FieldInput({
  field: { name, control, choices, description, required },
  text,
  errors,
  onChange,
}: Props): VNode {
  const id = `field-${name}`
  const shared = { id, 'aria-describedby': `${id}-note`, 'aria-invalid': errors.length > 0, 'aria-required': required }
  const typed = {
    ...shared,
    value: text,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => onChange(currentTarget.value),
  }
  const { placeholder } = NOTATIONS[control]
  const label = (
    <label for={id} class={required ? 'required' : undefined}>
      {name}
    </label>
  )

  return (
    <div class="field">
      {control !== 'flag' && label}
      {control === 'flag' ? (
        <span class="row">
          <input {...shared} type="checkbox" checked={text !== ''} onChange={() => onChange(text ? '' : 'true')} />
          {label}
        </span>
      ) : control === 'choice' ? (
        <select {...typed}>
          <option value="">Default</option>
          {choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : placeholder ? (
        <textarea {...typed} rows={3} spellcheck={false} placeholder={placeholder} />
      ) : (
        <input {...typed} autocomplete="off" spellcheck={false} />
      )}
      <p id={`${id}-note`} class={errors.length > 0 ? 'hint bad' : 'hint'}>
        {errors.length > 0 ? errors.join(' ') : description}
      </p>
    </div>
  )
}
