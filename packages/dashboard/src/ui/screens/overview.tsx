import type { VNode } from 'preact'
import type { ActivityView, ChartsView } from '../../api-types'
import { withQuery } from '../api'
import { plural } from '../format'
import { usePoll } from '../hooks'
import { Loaded, Notice } from '../parts/notice'
import { link, type ScreenProps } from '../route'
import { Charts, Tiles } from './charts'
import { RecentRefusals } from './refusals'
import { ResourceTable } from './resources'

const BRIEF_ROWS = 8
const MAX_BREAKERS_NAMED = 3

export function Overview({ scope, query: { resource } }: ScreenProps): VNode {
  const charts = usePoll<ChartsView>(withQuery('charts', { ...scope, resource }), (view) => view.nextInMs)
  const { data: activity } = usePoll<ActivityView>(withQuery('activity', scope))
  const concerns = (row: { resource: string }): boolean => resource === undefined || row.resource === resource
  const open = activity?.breakers.filter((it) => concerns(it) && it.states.open + it.states['half-open'] > 0) ?? []

  return (
    <>
      {resource !== undefined && (
        <div class="row spread">
          <h2 class="crumbs">
            <a href={link('overview', scope)}>All resources</a> / <code>{resource}</code>
          </h2>
          <a class="button" href={link('rules', { ...scope, add: resource })}>
            Add a rule
          </a>
        </div>
      )}
      {open.length > 0 && (
        <Notice tone="bad">
          {plural(open.length, 'breaker')} open:{' '}
          <code>
            {open
              .slice(0, MAX_BREAKERS_NAMED)
              .map((it) => it.resource)
              .join(', ')}
          </code>
          {open.length > MAX_BREAKERS_NAMED && ' and more'}. <a href={link('refusals', scope)}>See refusals</a>
        </Notice>
      )}
      <Loaded polled={charts}>
        {(view) => (
          <>
            <Tiles view={view} />
            <Charts view={view} />
            {resource === undefined ? (
              <ResourceTable scope={scope} pageSize={BRIEF_ROWS} />
            ) : (
              <RecentRefusals
                scope={scope}
                refusals={activity?.refusals.filter(concerns) ?? []}
                pageSize={BRIEF_ROWS}
              />
            )}
          </>
        )}
      </Loaded>
    </>
  )
}
