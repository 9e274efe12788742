// Generates rules.schema.json from the fields that validate rules. Build, then run `node scripts/rules-schema.js`.
const { writeFileSync } = require('node:fs')
const { join } = require('node:path')
const { FILE_FIELDS, RULE_FIELDS } = require('@spillway/core/internal')
const { toJsonSchema } = require('@valibot/to-json-schema')
const v = require('valibot')

/** The converter stops at a field's first transformation, so choices that come after it are looked up here. */
function choicesOf(schema) {
  if (schema.type === 'picklist' && !schema.pipe) return schema.options
  return schema.pipe?.map(choicesOf).find(Boolean)
}

function overrideSchema({ valibotSchema }) {
  // A file cannot hold a function.
  return valibotSchema.type === 'function' ? { not: {} } : undefined
}

function fieldSchema(field) {
  const schema = field.type === 'optional' ? field.wrapped : field
  const description = v.getDescription(schema)
  const choices = choicesOf(schema)
  if (choices) return { description, enum: [...new Set([...choices.map((it) => v.parse(schema, it)), ...choices])] }
  // A lazy field picks its form by the value, and gives all its forms for none.
  const converted = toJsonSchema(schema.getter?.(undefined) ?? schema, {
    typeMode: 'input',
    errorMode: 'ignore',
    overrideSchema,
  })
  return { description, ...converted, $schema: undefined }
}

function objectSchema(fields) {
  const entries = Object.entries(fields)
  return {
    type: 'object',
    properties: Object.fromEntries(entries.map(([name, field]) => [name, fieldSchema(field)])),
    required: entries.filter(([, field]) => field.type !== 'optional').map(([name]) => name),
    ...(fields.period && { oneOf: [{ required: ['window'] }, { required: ['period'] }] }),
    additionalProperties: false,
  }
}

/** The text of rules.schema.json. */
function rulesSchema() {
  const kinds = Object.keys(RULE_FIELDS)
  const file = objectSchema(FILE_FIELDS)
  // With if and then, and not oneOf, an editor reports only what is wrong for the rule's own kind.
  const rule = {
    type: 'object',
    properties: { kind: { enum: kinds } },
    required: ['kind'],
    allOf: kinds.map((kind) => ({
      if: { properties: { kind: { const: kind } }, required: ['kind'] },
      then: { $ref: `#/definitions/${kind}` },
    })),
  }
  Object.assign(file.properties.rules, { type: 'array', items: rule })
  const schema = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Spillway rules',
    ...file,
    definitions: Object.fromEntries(kinds.map((kind) => [kind, objectSchema(RULE_FIELDS[kind])])),
  }
  return `${JSON.stringify(schema, null, 2)}\n`
}

module.exports = { rulesSchema }

if (require.main === module) writeFileSync(join(__dirname, '../rules.schema.json'), rulesSchema())
