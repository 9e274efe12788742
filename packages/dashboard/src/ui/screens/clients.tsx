import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import type { ActivityView, ClientView } from '../../api-types'
import { call, withQuery } from '../api'
import { duration, NONE, plural } from '../format'
import { submitting, useAction, usePoll } from '../hooks'
import { ADMISSION_COLUMNS, numberColumn, RULE_COLUMN } from '../parts/columns'
import { Badge, Empty, Loaded, Notice, ProblemNotice } from '../parts/notice'
import { Panel } from '../parts/panel'
import { Table } from '../parts/table'
import type { ScreenProps } from '../route'

const MAX_PARTS = 9

function Standings({
  view,
  name,
  onReset,
}: {
  view: ClientView
  name: string
  onReset: (rule?: string) => void
}): VNode {
  return (
    <Table<ClientView['standings'][number]>
      title={`Where ${name} stands`}
      hint={view.answered > 1 && `The worst of ${view.answered} instances. A reset reaches them all.`}
      tools={view.standings.length > 0 && <button onClick={() => onReset()}>Reset in every rule</button>}
      rows={view.standings}
      keyOf={(row) => row.rule}
      columns={[
        RULE_COLUMN,
        {
          title: 'Next call',
          value: (row) => Number(row.allowed),
          cell: ({ allowed, refusedOn }) => (
            <Badge tone={allowed ? 'good' : 'bad'}>
              {allowed ? 'admitted' : view.answered > 1 ? `refused on ${refusedOn}` : 'refused'}
            </Badge>
          ),
        },
        numberColumn('Left', (row) => row.remaining),
        numberColumn('Limit', (row) => row.limit),
        numberColumn(
          'Refused for',
          (row) => row.retryAfterMs,
          (ms) => (ms === null ? 'ever' : ms ? duration(ms) : NONE),
        ),
        {
          title: 'Actions',
          cell: ({ rule, allowed, remaining, limit }) =>
            (!allowed || remaining < limit) && (
              <button class="small" onClick={() => onReset(rule)}>
                {allowed ? 'Reset' : 'Unblock'}
              </button>
            ),
        },
      ]}
      empty={<Empty title="No rate rule counts by key" />}
    />
  )
}

export function Clients({ scope }: ScreenProps): VNode {
  const activity = usePoll<ActivityView>(withQuery('activity', scope), 2_000)
  const [parts, setParts] = useState([''])
  const [found, setFound] = useState<{ key: string[]; view: ClientView } | undefined>(undefined)
  const action = useAction()
  const ask = (path: 'peek' | 'reset', key: string[], rule?: string): void =>
    action.run(async () =>
      setFound({ key, view: await call<ClientView>('POST', withQuery(path, scope), { key, rule }) }),
    )
  const lookUp = (key: string): void => {
    setParts([key])
    ask('peek', [key])
    scrollTo({ top: 0 })
  }

  return (
    <>
      <Panel title="Look up a client" hint="See why it is refused, and lift its ban. Looking uses nothing up.">
        <form class="padded row" onSubmit={submitting(() => ask('peek', parts.map((it) => it.trim()).filter(Boolean)))}>
          {parts.map((part, i) => (
            <input
              key={i}
              class="grow"
              aria-label={i === 0 ? 'Client' : `Part ${i + 1}`}
              placeholder={i === 0 ? 'An address, API key or user id' : 'The next value of by'}
              autocomplete="off"
              spellcheck={false}
              required={i === 0}
              value={part}
              onInput={(event) => setParts(parts.with(i, event.currentTarget.value))}
            />
          ))}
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
      <ProblemNotice problem={action.problem} />
      {found && found.view.silent > 0 && (
        <Notice tone="warn">{plural(found.view.silent, 'instance')} did not answer.</Notice>
      )}
      {found && (
        <Standings view={found.view} name={found.key.join(', ')} onReset={(rule) => ask('reset', found.key, rule)} />
      )}
      <Loaded polled={activity}>
        {({ hotKeys }) => (
          <Table
            title="Hot keys"
            hint="The busiest keys of each rule in the last 30 to 60 seconds"
            rows={hotKeys}
            keyOf={(row) => JSON.stringify([row.rule, row.key])}
            columns={[
              { title: 'Key', kind: 'name', value: (row) => row.key },
              RULE_COLUMN,
              ...ADMISSION_COLUMNS,
              {
                title: 'Actions',
                // A digest cannot be turned back into the key.
                cell: ({ key }) =>
                  !key.startsWith('sha256:') && (
                    <button class="small" onClick={() => lookUp(key)}>
                      Look up
                    </button>
                  ),
              },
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
        )}
      </Loaded>
    </>
  )
}
