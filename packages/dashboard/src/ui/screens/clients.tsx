import type { RuleInForce } from '@spillway/core'
import type { VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import type { ActivityView } from '../../api-types'
import { planOf } from '../../rules/in-force'
import { withQuery } from '../api'
import { percent } from '../format'
import { submitting, usePoll } from '../hooks'
import { useConfirmation } from '../parts/actions'
import { ADMISSION_COLUMNS, clientColumn, numberColumn, refusedColumn, RULE_COLUMN } from '../parts/columns'
import { Empty, Loaded } from '../parts/notice'
import { Panel } from '../parts/panel'
import { Table } from '../parts/table'
import { link, type Scope, type ScreenProps } from '../route'
import { StoppedAlerts, StoreAlert } from './alerts'
import { isOpen } from './breakers'
import { ClientStandings } from './client'

const MAX_PARTS = 9

type Share = ActivityView['fairShares'][number]

function FairShares({ scope, shares }: { scope: Scope; shares: readonly Share[] }): VNode {
  const totals = new Map<string, number>()
  for (const { rule, admitted } of shares) totals.set(rule, (totals.get(rule) ?? 0) + admitted)
  return (
    <Table<Share>
      title="Fair shares"
      hint="What the busiest clients of each rule with fairBy got in the last 30 to 60 seconds"
      rows={shares}
      keyOf={(row) => JSON.stringify([row.rule, row.key])}
      columns={[
        clientColumn(scope),
        RULE_COLUMN,
        numberColumn('Weight', (row) => row.weight),
        numberColumn('Share', (row) => row.admitted / (totals.get(row.rule) || 1), percent),
        ...ADMISSION_COLUMNS,
      ]}
      sortBy="Share"
      pageSize={10}
      empty={<></>}
    />
  )
}

function HotKeys({ scope, keys }: { scope: Scope; keys: ActivityView['hotKeys'] }): VNode {
  return (
    <Table<ActivityView['hotKeys'][number]>
      title="Hot keys"
      hint="The busiest keys of each rule in the last 30 to 60 seconds, and how many calls it admitted and refused"
      rows={keys}
      keyOf={(row) => JSON.stringify([row.rule, row.key])}
      columns={[
        clientColumn(scope),
        RULE_COLUMN,
        numberColumn('Passed', (row) => row.admitted),
        refusedColumn((row) => row.refused),
      ]}
      sortBy="Refused"
      searchable
      pageSize={25}
      empty={
        <Empty title="No keys yet">
          They show here for rules that have <code>by</code>.
        </Empty>
      }
    />
  )
}

/** A key that statistics show is in the address. One that is typed may be a credential, and never is. */
export function Clients({ scope, query: { key: shown, shownBy } }: ScreenProps): VNode {
  const activity = usePoll<ActivityView>(withQuery('activity', scope), 2_000)
  const { data: inForce = [] } = usePoll<RuleInForce[]>(withQuery('in-force', scope), 30_000)
  const [parts, setParts] = useState([''])
  const [typed, setTyped] = useState<string[] | undefined>(undefined)
  const [plan, setPlan] = useState('')
  const [ask, confirmView] = useConfirmation(scope, activity.refresh)
  const isStopped = !!activity.data && (activity.data.breakers.some(isOpen) || activity.data.pauses.length > 0)
  const plans = new Set(inForce.flatMap(({ rule }) => planOf(rule) ?? []))
  const client = shown === undefined ? typed && { key: typed } : { key: [shown], shownBy }

  useEffect(() => {
    if (shown === undefined) return
    setPlan('')
    scrollTo({ top: 0 })
  }, [shown, shownBy])
  const lookUp = (): void => {
    setTyped(parts.map((it) => it.trim()).filter(Boolean))
    location.hash = link('clients', scope)
  }

  return (
    <>
      {confirmView}
      {activity.data && <StoreAlert scope={scope} activity={activity.data} />}
      {activity.data && <StoppedAlerts scope={scope} activity={activity.data} ask={ask} />}
      <Panel
        title="Look up a client"
        hint="See how each rule would answer its next request. This uses none of its budget."
      >
        <form class="padded row" onSubmit={submitting(lookUp)}>
          {parts.map((part, i) => (
            <input
              key={i}
              class="grow"
              aria-label={i === 0 ? 'Client' : `Part ${i + 1}`}
              placeholder={i === 0 ? 'An address, API key or user id' : 'Another value that rules count by'}
              autocomplete="off"
              spellcheck={false}
              required={i === 0}
              pattern={i === 0 ? '.*\\S.*' : undefined}
              value={part}
              onInput={(event) => setParts(parts.with(i, event.currentTarget.value))}
            />
          ))}
          {plans.size > 0 && (
            <select aria-label="Plan" value={plan} onChange={(event) => setPlan(event.currentTarget.value)}>
              <option value="">Its latest plan</option>
              {[...plans].map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          )}
          <button class="primary">Look up</button>
          <button
            type="button"
            class="quiet"
            disabled={parts.length === MAX_PARTS}
            onClick={() => setParts([...parts, ''])}
          >
            Add a part
          </button>
        </form>
      </Panel>
      {client && (
        <ClientStandings
          key={JSON.stringify(client)}
          isStopped={isStopped}
          scope={scope}
          client={{ ...client, plan: plan || undefined }}
        />
      )}
      <Loaded polled={activity}>
        {({ hotKeys, fairShares }) => (
          <>
            {fairShares.length > 0 && <FairShares scope={scope} shares={fairShares} />}
            <HotKeys scope={scope} keys={hotKeys} />
          </>
        )}
      </Loaded>
    </>
  )
}
