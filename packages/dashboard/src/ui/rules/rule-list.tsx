import type { Rule, RuleInForce } from '@spillway/core'
import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import type { ActivityView } from '../../api-types'
import { restate, withoutNumber } from '../../rules/restate'
import { withQuery } from '../api'
import { count } from '../format'
import { useAction, usePoll } from '../hooks'
import { Badge, Empty, ProblemNotice } from '../parts/notice'
import { type Column, Table } from '../parts/table'
import { link } from '../route'
import { labelsOf, nameOf, resourceOf, summaryOf } from './describe'
import type { Draft, Editor } from './editor'
import type { Start } from './rule-form'

interface Props {
  readonly app: string
  readonly editor: Editor
  readonly onForm: (start: Start) => void
  readonly onPropose: (draft: Draft, note: string) => void
}

interface Row {
  readonly rule: Rule
  readonly label: string | undefined
  readonly byFunction?: boolean
}

export function RuleList({ app, editor, onForm, onPropose }: Props): VNode {
  const { rules, inForce } = editor.view
  const { data: activity } = usePoll<ActivityView>(withQuery('activity', { app }))
  const enforcing = useAction()
  const counts = new Map(activity?.byRule.map(({ rule, dryRun, count }) => [`${dryRun} ${rule}`, count]))
  const refusedBy = ({ rule, label }: Row): number => counts.get(`${rule.dryRun === true} ${label}`) ?? 0
  /** @param index The edited rule that it replaces, or the end of the list for a rule in code. */
  const enforceButton = (rule: Rule, index: number): VNode => {
    const enforced = { ...rule, dryRun: undefined }
    // It takes the place of the rule that it was tried beside.
    const isKept = (it: Rule): boolean => it === enforced || it.name === undefined || it.name !== rule.name
    const enforce = (): Promise<void> =>
      editor.save(rules.toSpliced(index, 1, enforced).filter(isKept), `Enforce ${nameOf(rule)}`)
    return (
      <button class="small primary" onClick={() => enforcing.run(enforce)}>
        Enforce
      </button>
    )
  }

  const columns: Column<Row>[] = [
    {
      title: 'Rule',
      kind: 'name',
      value: ({ rule, label }) => (rule.name === undefined ? '' : (label ?? rule.name)),
      cell: ({ rule, label }) => (
        <>
          {rule.name === undefined ? <span class="faint">unnamed</span> : withoutNumber(label ?? rule.name)}{' '}
          {rule.dryRun && <Badge tone="info">dry run</Badge>}
        </>
      ),
    },
    { title: 'Kind', value: ({ rule }) => rule.kind },
    { title: 'Resource', kind: 'name', value: ({ rule }) => resourceOf(rule) },
    { title: 'What it does', kind: 'prose', value: ({ rule, byFunction }) => summaryOf(rule, byFunction) },
    {
      title: 'Refused',
      kind: 'number',
      value: refusedBy,
      cell: (row) => (
        <a class={row.rule.dryRun ? 'info' : refusedBy(row) > 0 ? 'warn' : 'faint'} href={link('refusals', { app })}>
          {row.rule.dryRun && 'would refuse '}
          {count(refusedBy(row))}
        </a>
      ),
    },
  ]
  const edited = useMemo(
    () => labelsOf(rules, inForce).map((label, i) => ({ rule: rules[i]!, label })),
    [rules, inForce],
  )
  const labels = new Set(edited.map(({ label }) => label))
  const names = new Set(rules.map(({ name }) => name))
  const trials = new Set(rules.filter(({ dryRun }) => dryRun).map(({ name }) => name))
  const others = inForce.filter(
    ({ label, origin, rule }) => origin !== 'source' || !(labels.has(label) || names.has(rule.name ?? label)),
  )

  return (
    <>
      <ProblemNotice problem={enforcing.problem} />
      <Table
        title="Edited rules"
        hint="They apply beside those in code, and replace one that has the same name. Refusals are of the last minute."
        tools={
          <button class="primary" onClick={() => onForm({ verb: 'Add', rule: {} })}>
            Add a rule
          </button>
        }
        rows={edited}
        columns={[
          ...columns,
          {
            title: 'Actions',
            cell: ({ rule }) => (
              <>
                {rule.dryRun && enforceButton(rule, rules.indexOf(rule))}
                {rule.name !== undefined && !trials.has(rule.name) && (
                  <button class="small" onClick={() => onForm({ verb: 'Add', rule: { ...rule, dryRun: true } })}>
                    Try a change
                  </button>
                )}
                <button class="small" onClick={() => onForm({ verb: 'Edit', rule: { ...rule } })}>
                  Edit
                </button>
                <button
                  class="small"
                  onClick={() => onPropose({ rules: rules.filter((it) => it !== rule) }, `Remove ${nameOf(rule)}`)}
                >
                  Remove
                </button>
              </>
            ),
          },
        ]}
        searchable={edited.length > 10}
        empty={<Empty title="No rules have been added here">Start one as a dry run to see what it would refuse.</Empty>}
      />
      <Table
        title="Rules in code"
        hint="In force on a connected instance, from its code or another source. One that has a name can be overridden."
        rows={others}
        columns={[
          ...columns,
          {
            title: 'Actions',
            cell: (row: RuleInForce) =>
              row.rule.name !== undefined &&
              !names.has(withoutNumber(row.label)) && (
                <>
                  {row.rule.dryRun && enforceButton(restate(row) as unknown as Rule, rules.length)}
                  <button class="small" onClick={() => onForm({ verb: 'Override', rule: restate(row) })}>
                    Override
                  </button>
                </>
              ),
          },
        ]}
        searchable={others.length > 10}
        empty={<Empty title="None" />}
      />
    </>
  )
}
