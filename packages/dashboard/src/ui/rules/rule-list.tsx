import type { Rule, RuleInForce } from '@spillway/core'
import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import type { ActivityView, Draft } from '../../api-types'
import { inForceFor, planOf, restate, withoutNumber } from '../../rules/in-force'
import { withQuery } from '../api'
import { usePoll } from '../hooks'
import { refusedColumn } from '../parts/columns'
import { Badge, Empty } from '../parts/notice'
import { type Column, Table } from '../parts/table'
import { nameOf, resourceOf, summaryOf } from './describe'
import type { Editor } from './editor'
import type { FormStart } from './rule-form'

interface Props {
  readonly editor: Editor
  readonly onForm: (start: FormStart) => void
  readonly onPropose: (draft: Draft, note: string) => void
}

/** A rule as it is in force or, with no label, as it is stored. */
interface Row {
  readonly rule: Rule
  readonly label?: string
  readonly byFunction?: boolean
}

type Counted = Row & { readonly dryRun?: boolean }

const COLUMNS: readonly Column<Row>[] = [
  {
    title: 'Rule',
    kind: 'name',
    value: ({ rule, label }) => (rule.name === undefined ? '' : (label ?? rule.name)),
    cell: ({ rule, label }) => (
      <>
        {rule.name === undefined ? <span class="faint">unnamed</span> : withoutNumber(label ?? rule.name)}{' '}
        {rule.dryRun && <Badge tone="info">dry run</Badge>}{' '}
        {label === undefined && <Badge tone="warn">not in force</Badge>}
      </>
    ),
  },
  { title: 'Kind', value: ({ rule }) => rule.kind },
  { title: 'Resource', kind: 'name', value: ({ rule }) => resourceOf(rule) },
  { title: 'What it does', kind: 'prose', value: ({ rule, byFunction }) => summaryOf(rule, byFunction) },
]

export function CoveringRules({ rules }: { rules: readonly RuleInForce[] }): VNode {
  return (
    <Table<Row>
      title="Rules that cover it"
      hint="A limiter in code is listed above once it refuses something here."
      rows={rules}
      columns={COLUMNS}
      pageSize={10}
      empty={<Empty title="None" />}
    />
  )
}

export function RulesInForce({ rules }: { rules: readonly RuleInForce[] }): VNode {
  return (
    <Table<Row>
      title="Rules in force"
      hint="On a connected instance"
      rows={rules}
      columns={COLUMNS}
      searchable
      empty={<Empty title="None" />}
    />
  )
}

export function RuleList({ editor: { app, view, canSave }, onForm, onPropose }: Props): VNode {
  const { rules, inForce, yaml: base } = view
  const { data: activity } = usePoll<ActivityView>(withQuery('activity', { app }))
  const counts = new Map(activity?.byRule.map(({ rule, dryRun, count }) => [`${dryRun} ${rule}`, count]))
  const counted = refusedColumn<Counted>(({ rule, label }) => counts.get(`${rule.dryRun === true} ${label}`) ?? 0)
  // The rules of one name in several plans have one count.
  const refused: Column<Counted> = {
    ...counted,
    cell: (row) => (
      <>
        {counted.cell!(row)}{' '}
        {planOf(row.rule) !== undefined && !!counted.value!(row) && <span class="hint">in all plans</span>}
      </>
    ),
  }
  const { edited, others } = useMemo(() => {
    const results = inForceFor(rules, inForce)
    const listed = new Set(results)
    const names = new Set(rules.flatMap(({ name }) => name ?? []))
    return {
      edited: rules.map((stored, index) => ({ rule: stored, ...results[index], stored, index, dryRun: stored.dryRun })),
      others: inForce
        .filter((it) => !listed.has(it) && !(it.origin === 'source' && names.has(withoutNumber(it.label))))
        .map((it) => ({ ...it, dryRun: it.rule.dryRun })),
    }
  }, [rules, inForce])
  const keyOf = (rule: Rule, name = rule.name): string => JSON.stringify([name, planOf(rule)])
  const overridden = new Set(rules.map((rule) => keyOf(rule)))
  const tried = new Set(rules.filter(({ dryRun }) => dryRun).map((rule) => keyOf(rule)))

  const button = (label: string, onClick: () => void): VNode => (
    <button class={label === 'Enforce' ? 'small primary' : 'small'} disabled={!canSave} onClick={onClick}>
      {label}
    </button>
  )
  const enforceButton = (rule: Rule, index?: number): VNode =>
    button('Enforce', () =>
      onPropose(
        {
          base,
          ...(index === undefined ? { changes: [{ rule: { ...rule, dryRun: undefined } }] } : { enforce: index }),
        },
        `Enforce ${nameOf(rule)}`,
      ),
    )

  return (
    <>
      <Table<(typeof edited)[number]>
        title="Edited rules"
        hint="They apply beside those in code, and replace one that has the same name. Each is shown as it is in force. Refusals are of the last minute."
        tools={
          <button class="primary" disabled={!canSave} onClick={() => onForm({ verb: 'Add', rule: {} })}>
            Add a rule
          </button>
        }
        rows={edited}
        columns={[
          ...COLUMNS,
          refused,
          {
            title: 'Actions',
            cell: ({ stored: rule, index }) => (
              <>
                {rule.dryRun && enforceButton(rule, index)}
                {rule.name !== undefined &&
                  !tried.has(keyOf(rule)) &&
                  button('Try a change', () => onForm({ verb: 'Add', rule: { ...rule, dryRun: true } }))}
                {button('Edit', () => onForm({ verb: 'Edit', rule: { ...rule }, index }))}
                {button('Remove', () => onPropose({ base, changes: [{ index }] }, `Remove ${nameOf(rule)}`))}
              </>
            ),
          },
        ]}
        searchable={edited.length > 10}
        empty={<Empty title="No rules have been added here">Start one as a dry run to see what it would refuse.</Empty>}
      />
      <Table<(typeof others)[number]>
        title="Rules in code"
        hint="In force on a connected instance, from its code or another source. One that has a name can be overridden."
        rows={others}
        columns={[
          ...COLUMNS,
          refused,
          {
            title: 'Actions',
            cell: (row) =>
              row.rule.name !== undefined &&
              !overridden.has(keyOf(row.rule, withoutNumber(row.label))) && (
                <>
                  {row.rule.dryRun && enforceButton(restate(row) as unknown as Rule)}
                  {button('Override', () => onForm({ verb: 'Override', rule: restate(row) }))}
                </>
              ),
          },
        ]}
        searchable={others.length > 10}
        empty={<Empty title={inForce.length > 0 ? 'None' : 'No instance has reported any'} />}
      />
    </>
  )
}
