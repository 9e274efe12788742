import { RULE_FIELDS } from '@spillway/core/internal'
import * as v from 'valibot'
import type { FormField, Forms } from '../api-types'

type Schema = v.GenericSchema

/** A field gets the control of the first sample that its schema accepts. */
const SAMPLES: readonly [FormField['control'], unknown][] = [
  ['flag', true],
  ['resources', [{ regex: 'a' }]],
  ['resource', { regex: 'a' }],
  ['list', ['no selector']],
  ['selectors', ['ip']],
  ['limits', { a: { limit: 1 } }],
  ['weights', { a: 1 }],
  ['bounds', { min: 1, max: 2 }],
  ['list', ['0.5']],
  ['durations', ['1m']],
]

function describe(name: string, schema: Schema): FormField {
  const required = schema.type !== 'optional'
  const inner = required ? schema : v.unwrap(schema as v.OptionalSchema<Schema, undefined>)
  const { examples: choices = [] } = v.getMetadata(inner) as { examples?: string[] }
  const control = choices.length > 0 ? 'choice' : (SAMPLES.find(([, sample]) => v.is(inner, sample))?.[0] ?? 'text')
  return { name, required, control, choices, description: v.getDescription(inner) ?? '' }
}

/** The form for each kind of rule, from the schema that checks it. */
export function forms(): Forms {
  const entries = Object.entries(RULE_FIELDS).map(([kind, fields]) => [
    kind,
    Object.entries(fields).flatMap(([name, schema]) => (name === 'kind' ? [] : [describe(name, schema)])),
  ])
  return Object.fromEntries(entries) as Forms
}
