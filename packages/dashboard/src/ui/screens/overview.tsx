import type { RuleInForce } from '@spillway/core'
import type { VNode } from 'preact'
import type { ActivityView, BreakerView, CallKind, ChartsView } from '../../api-types'
import { withQuery } from '../api'
import { type Polled, usePoll } from '../hooks'
import { ActionLog, useConfirmation } from '../parts/actions'
import { Loaded } from '../parts/notice'
import { Segments } from '../parts/segments'
import { link, type ScreenProps } from '../route'
import { CoveringRules } from '../rules/rule-list'
import { MissingAlert, confirmPause, StoppedAlerts, StoreAlert } from './alerts'
import { Breakers } from './breakers'
import { Charts, Tiles } from './charts'
import { RecentRefusals, RefusedByRule } from './refusals'
import { ResourceTable } from './resources'

const SPANS = { '1': '1 min', '5': '5 min' }
const KINDS: Record<CallKind, string> = { requests: 'Requests', calls: 'Calls by the app' }
const BRIEF_ROWS = 8

interface Props extends ScreenProps {
  readonly charts: Polled<ChartsView>
}

function TrafficSummary({ scope, query, charts, shows }: Props & { shows: (rule: string) => boolean }): VNode {
  const span = query.minutes === '1' ? '1' : '5'
  const linkWith = (name: string) => (value: string) => link('overview', { ...query, [name]: value })
  return (
    <Loaded polled={charts}>
      {(view) => (
        <>
          <div class="row spread">
            {query.resource === undefined && view.kinds.length > 1 ? (
              <Segments label="What the charts count" linkTo={linkWith('of')} titles={KINDS} chosen={view.of} />
            ) : (
              <h2>{KINDS[view.of]}</h2>
            )}
            <Segments label="Span of the charts" linkTo={linkWith('minutes')} titles={SPANS} chosen={span} />
          </div>
          <MissingAlert scope={scope} missing={view.missing} />
          <Tiles view={view} />
          <Charts view={view} seconds={Number(span) * 60} shows={shows} />
        </>
      )}
    </Loaded>
  )
}

function WholeApp({ scope, query, charts }: Props): VNode {
  const { data: activity, refresh } = usePoll<ActivityView>(withQuery('activity', scope))
  const [ask, confirmView] = useConfirmation(scope, refresh)
  return (
    <>
      {confirmView}
      {activity && (
        <>
          <StoreAlert scope={scope} activity={activity} />
          <StoppedAlerts scope={scope} activity={activity} ask={ask} />
          <RefusedByRule scope={scope} byRule={activity.byRule} pageSize={6} />
        </>
      )}
      <TrafficSummary scope={scope} query={query} charts={charts} shows={() => true} />
      <ResourceTable scope={scope} pageSize={BRIEF_ROWS} />
      {activity && activity.actions.length > 0 && <ActionLog actions={activity.actions} />}
    </>
  )
}

function OneResource({ scope, query, charts, resource }: Props & { resource: string }): VNode {
  const about = { ...scope, resource }
  const { data: all, refresh } = usePoll<ActivityView>(withQuery('activity', about))
  const { data: covering = [] } = usePoll<RuleInForce[]>(withQuery('covering', about), 5_000)
  const [ask, confirmView] = useConfirmation(scope, refresh)
  // A rule has one breaker for all that it covers or, with `by`, one for each resource.
  const guards = (breaker: BreakerView): boolean =>
    breaker.resource === resource || covering.some(({ label, rule }) => label === breaker.rule && !('by' in rule))
  const activity = all && {
    ...all,
    breakers: all.breakers.filter(guards),
    pauses: all.pauses.filter((pause) => pause.resource === resource),
  }
  return (
    <>
      <div class="row spread">
        <h2 class="crumbs">
          <a href={link('overview', { ...query, resource: undefined })}>All resources</a> / <code>{resource}</code>
        </h2>
        <div class="row">
          {charts.data?.of === 'calls' && <button onClick={() => ask(confirmPause(resource))}>Pause</button>}
          <a class="button" href={link('rules', { ...scope, add: resource })}>
            Add a rule
          </a>
        </div>
      </div>
      {confirmView}
      {activity && (
        <>
          <StoreAlert scope={scope} activity={activity} />
          <StoppedAlerts scope={scope} activity={activity} ask={ask} />
          <RefusedByRule scope={scope} byRule={activity.byRule} here pageSize={BRIEF_ROWS} />
          {activity.breakers.length > 0 && <Breakers scope={scope} breakers={activity.breakers} ask={ask} />}
        </>
      )}
      <TrafficSummary
        scope={scope}
        query={query}
        charts={charts}
        shows={(rule) => covering.some(({ label }) => label === rule)}
      />
      <CoveringRules rules={covering} />
      <RecentRefusals scope={scope} refusals={activity?.refusals ?? []} pageSize={BRIEF_ROWS} />
    </>
  )
}

export function Overview(props: ScreenProps): VNode {
  const { resource, of } = props.query
  const charts = usePoll<ChartsView>(withQuery('charts', { ...props.scope, resource, of }), (view) => view.nextInMs)
  return resource === undefined ? (
    <WholeApp {...props} charts={charts} />
  ) : (
    <OneResource key={resource} {...props} charts={charts} resource={resource} />
  )
}
