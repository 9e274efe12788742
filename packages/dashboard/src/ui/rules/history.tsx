import type { VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import type { Draft, RevisionView } from '../../api-types'
import { withQuery } from '../api'
import { dateAndTime } from '../format'
import { usePoll } from '../hooks'
import { numberColumn } from '../parts/columns'
import { Dialog } from '../parts/dialog'
import { Badge, Empty, Loaded } from '../parts/notice'
import { Table } from '../parts/table'
import { Diff } from './diff'

interface Props {
  readonly app: string
  /** Undefined while the rules cannot be read. */
  readonly present: string | undefined
  /** Undefined while they cannot be saved. */
  readonly onPropose?: (draft: Draft, note: string) => void
}

type Row = RevisionView & { readonly before: string | undefined; readonly isLatest: boolean }

export function History({ app, present, onPropose }: Props): VNode {
  const polled = usePoll<RevisionView[]>(withQuery('history', { app }), Infinity)
  const [shown, setShown] = useState<Row | undefined>(undefined)
  useEffect(() => {
    if (polled.data) polled.refresh()
  }, [present])

  const actions = (row: Row): VNode => (
    <>
      {row.before !== undefined && (
        <button class="small" onClick={() => setShown(row)}>
          Changes
        </button>
      )}
      {onPropose && row.version !== present && (
        <button class="small" onClick={() => onPropose({ rollBackTo: row.version }, `Roll back to ${row.version}`)}>
          Roll back
        </button>
      )}
    </>
  )
  return (
    <Loaded polled={polled}>
      {(revisions) => (
        <>
          <Table<Row>
            title="History"
            hint="Rolling back saves an old version as a new one."
            rows={revisions.map((revision, i) => ({ ...revision, before: revisions[i + 1]?.yaml, isLatest: i === 0 }))}
            columns={[
              {
                title: 'Version',
                kind: 'name',
                value: (row) => row.version,
                cell: ({ version, isLatest }) => (
                  <>
                    {version} {isLatest && version === present && <Badge tone="good">present</Badge>}
                  </>
                ),
              },
              { title: 'Saved', value: (row) => row.savedAt, cell: (row) => dateAndTime(row.savedAt) },
              { title: 'Note', kind: 'prose', value: (row) => row.note ?? '' },
              numberColumn('Rules', (row) => row.rules.length),
              { title: 'Actions', cell: actions },
            ]}
            empty={<Empty title="Nothing has been saved yet" />}
          />
          {shown && (
            <Dialog title={`What ${shown.version} changed`} onClose={() => setShown(undefined)}>
              <div class="stack">
                <Diff before={shown.before!} after={shown.yaml} />
                <div class="actions">
                  <button onClick={() => setShown(undefined)}>Close</button>
                </div>
              </div>
            </Dialog>
          )}
        </>
      )}
    </Loaded>
  )
}
