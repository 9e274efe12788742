import type { BreakerSetting } from '@spillway/core'
import type { VNode } from 'preact'
import type { BreakerView } from '../../api-types'
import type { Confirmation } from '../parts/actions'
import { RULE_COLUMN } from '../parts/columns'
import { Badge, Empty } from '../parts/notice'
import { Table } from '../parts/table'
import type { Scope } from '../route'

const STATE_TONES = [
  ['open', 'bad'],
  ['half-open', 'warn'],
  ['closed', 'good'],
] as const

const SETTINGS: Record<BreakerSetting, { verb: string; effect: string }> = {
  open: { verb: 'Hold open', effect: 'It refuses every call until you release it.' },
  closed: { verb: 'Hold closed', effect: 'It admits every call, however many fail, until you release it.' },
  auto: { verb: 'Release', effect: 'It opens and closes by its rule again.' },
}

export function isOpen({ states }: BreakerView): boolean {
  return states.open + states['half-open'] > 0
}

function States({ states, forced }: BreakerView): VNode {
  const instances = states.open + states['half-open'] + states.closed
  const on = (count: number): string => (instances > 1 ? ` on ${count}` : '')
  return (
    <span class="row">
      {STATE_TONES.filter(([state]) => states[state] > 0).map(([state, tone]) => (
        <Badge key={state} tone={tone}>
          {state + on(states[state])}
        </Badge>
      ))}
      {forced > 0 && <Badge tone="info">{`held by hand${on(forced)}`}</Badge>}
    </span>
  )
}

function confirmationFor({ instance }: Scope, { rule, resource }: BreakerView, setting: BreakerSetting): Confirmation {
  const { verb, effect } = SETTINGS[setting]
  const where =
    instance === undefined
      ? 'This applies on every instance that is connected now. One that starts later goes by the rule.'
      : 'This applies only on the instance that is picked, until that restarts.'
  return {
    title: `${verb}: ${rule}, on ${resource}`,
    effect: `${effect} ${where}`,
    verb,
    path: 'breaker',
    body: { rule, resource, setting },
  }
}

interface Props {
  readonly scope: Scope
  readonly breakers: readonly BreakerView[]
  readonly ask: (confirmation: Confirmation) => void
}

export function Breakers({ scope, breakers, ask }: Props): VNode {
  const buttons = (row: BreakerView): VNode[] =>
    (['open', 'closed', 'auto'] as const)
      .filter((setting) => setting !== 'auto' || row.forced > 0)
      .map((setting) => (
        <button key={setting} class="small" onClick={() => ask(confirmationFor(scope, row, setting))}>
          {SETTINGS[setting].verb}
        </button>
      ))
  return (
    <Table<BreakerView>
      title="Breakers"
      rows={breakers}
      keyOf={({ rule, resource }) => JSON.stringify([rule, resource])}
      columns={[
        RULE_COLUMN,
        { title: 'Resource', kind: 'name', value: (row) => row.resource },
        { title: 'State', value: ({ states }) => -states.open - states['half-open'], cell: States },
        { title: 'Actions', cell: buttons },
      ]}
      sortBy="State"
      pageSize={10}
      empty={<Empty title="No breaker has seen a call" />}
    />
  )
}
