import type { VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import type { RevisionView } from '../../api-types'
import { withQuery } from '../api'
import { dateAndTime } from '../format'
import { usePoll } from '../hooks'
import { numberColumn } from '../parts/columns'
import { Dialog } from '../parts/dialog'
import { Badge, Empty, Loaded } from '../parts/notice'
import { Table } from '../parts/table'
import { Diff } from './diff'
import type { Draft } from './editor'

interface Props {
  readonly app: string
  readonly present: string
  readonly onPropose: (draft: Draft, note: string) => void
}

type Row = RevisionView & { readonly before: string | undefined }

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
      {row.version !== present && (
        <button class="small" onClick={() => onPropose({ rules: row.rules }, `Roll back to ${row.version}`)}>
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
            rows={revisions.map((revision, i) => ({ ...revision, before: revisions[i + 1]?.yaml }))}
            keyOf={(row) => row.version}
            columns={[
              {
                title: 'Version',
                kind: 'name',
                value: (row) => row.version,
                cell: ({ version }) => (
                  <>
                    {version} {version === present && <Badge tone="good">present</Badge>}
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
