// The bodies that the API takes.
import * as v from 'valibot'
import { MAX_TEXT_LENGTH } from '../protocol'

const name = v.pipe(v.string(), v.nonEmpty(), v.maxLength(MAX_TEXT_LENGTH))
const index = v.pipe(v.number(), v.safeInteger(), v.minValue(0))

const DRAFT_FIELDS = {
  rules: v.optional(v.array(v.unknown())),
  text: v.optional(v.string()),
  changes: v.optional(
    v.pipe(
      v.array(v.strictObject({ index: v.optional(index), rule: v.optional(v.looseObject({})) })),
      v.maxLength(100),
    ),
  ),
  import: v.optional(v.string()),
  rollBackTo: v.optional(name),
  enforce: v.optional(index),
  base: v.optional(v.string()),
}

/** A body that forgot its rules must not be taken for one that removes them all. */
function hasOneEdit({
  rules,
  text,
  changes,
  import: imported,
  rollBackTo,
  enforce,
}: Partial<Record<keyof typeof DRAFT_FIELDS, unknown>>): boolean {
  return [rules ?? text, changes, imported, rollBackTo, enforce].filter((it) => it !== undefined).length === 1
}

export const DraftBody = v.pipe(
  v.strictObject(DRAFT_FIELDS),
  v.check((draft) => hasOneEdit(draft)),
)

export const SaveBody = v.pipe(
  v.strictObject({ ...DRAFT_FIELDS, replaces: name, note: v.optional(v.pipe(v.string(), v.maxLength(200))) }),
  v.check((edit) => hasOneEdit(edit)),
)

const CLIENT_FIELDS = {
  key: v.pipe(
    v.union([v.array(v.string()), v.string()]),
    v.transform((key) => [key].flat()),
    v.array(v.pipe(v.string(), v.nonEmpty())),
    v.minLength(1),
    v.maxLength(9),
  ),
  shownBy: v.optional(name),
  parts: v.optional(v.pipe(v.array(index), v.minLength(1), v.maxLength(9))),
  rule: v.optional(name),
  plan: v.optional(name),
}

export const ClientBody = v.strictObject(CLIENT_FIELDS)

/** By the action's type, which is its path. */
export const ACTION_BODIES = {
  unban: ClientBody,
  ban: v.strictObject({ ...CLIENT_FIELDS, duration: name }),
  credit: v.strictObject({ ...CLIENT_FIELDS, amount: v.pipe(v.number(), v.finite(), v.gtValue(0)), id: name }),
  breaker: v.strictObject({ rule: name, resource: v.optional(name), setting: v.picklist(['open', 'closed', 'auto']) }),
  pause: v.strictObject({ resource: name, duration: name }),
}
