import type { RuleInForce } from '@spillway/core'
import type { VNode } from 'preact'
import type { ActivityView, BreakerView, CallKind, ChartsView } from '../../api-types'
import { type Query, withQuery } from '../api'
import { usePoll } from '../hooks'
import { ActionLog, useIntent } from '../parts/actions'
import { Loaded } from '../parts/notice'
import { link, type ScreenProps } from '../route'
import { MetRules } from '../rules/rule-list'
import { MissingAlert, pauseIntent, StoppedAlerts, StoreAlert } from './alerts'
import { Breakers } from './breakers'
import { Charts, Tiles } from './charts'
import { RecentRefusals, RefusedByRule } from './refusals'
import { ResourceTable } from './resources'

const SPANS = { '1': '1 min', '5': '5 min' }
const KINDS: Record<CallKind, string> = { requests: 'Requests', calls: 'Calls by the app' }
const BRIEF_ROWS = 8

interface ChoiceProps {
  readonly label: string
  readonly query: Query
  readonly name: string
  readonly titles: Readonly<Record<string, string>>
  readonly chosen: string
}

function Choice({ label, query, name, titles, chosen }: ChoiceProps): VNode {
  return (
    <nav class="segments" aria-label={label}>
      {Object.entries(titles).map(([value, title]) => (
        <a
          key={value}
          href={link('overview', { ...query, [name]: value })}
          aria-current={value === chosen ? 'true' : undefined}
        >
          {title}
        </a>
      ))}
    </nav>
  )
}

function TrafficSummary({ scope, query, shows }: ScreenProps & { shows: (rule: string) => boolean }): VNode {
  const { resource, of, minutes } = query
  const span = minutes === '1' ? minutes : '5'
  const charts = usePoll<ChartsView>(withQuery('charts', { ...scope, resource, of }), (view) => view.nextInMs)
  return (
    <Loaded polled={charts}>
      {(view) => (
        <>
          <div class="row spread">
            {resource === undefined && view.kinds.length > 1 ? (
              <Choice label="What the charts count" query={query} name="of" titles={KINDS} chosen={view.of} />
            ) : (
              <h2>{KINDS[view.of]}</h2>
            )}
            <Choice label="Span of the charts" query={query} name="minutes" titles={SPANS} chosen={span} />
          </div>
          <MissingAlert scope={scope} missing={view.missing} />
          <Tiles view={view} />
          <Charts view={view} seconds={Number(span) * 60} shows={shows} />
        </>
      )}
    </Loaded>
  )
}

function WholeApp({ scope, query }: ScreenProps): VNode {
  const { data: activity, refresh } = usePoll<ActivityView>(withQuery('activity', scope))
  const [ask, asking] = useIntent(scope, refresh)
  return (
    <>
      {asking}
      {activity && (
        <>
          <StoreAlert scope={scope} activity={activity} />
          <StoppedAlerts scope={scope} activity={activity} ask={ask} />
          <RefusedByRule scope={scope} byRule={activity.byRule} pageSize={6} />
        </>
      )}
      <TrafficSummary scope={scope} query={query} shows={() => true} />
      <ResourceTable scope={scope} pageSize={BRIEF_ROWS} />
      {activity && activity.actions.length > 0 && <ActionLog actions={activity.actions} />}
    </>
  )
}

function OneResource({ scope, query, resource }: ScreenProps & { resource: string }): VNode {
  const about = { ...scope, resource }
  const { data: all, refresh } = usePoll<ActivityView>(withQuery('activity', about))
  const { data: covering = [] } = usePoll<RuleInForce[]>(withQuery('covering', about), 5_000)
  const { data: charts } = usePoll<ChartsView>(withQuery('charts', about), Infinity)
  const [ask, asking] = useIntent(scope, refresh)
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
          {charts?.of === 'calls' && <button onClick={() => ask(pauseIntent(resource))}>Pause</button>}
          <a class="button" href={link('rules', { ...scope, add: resource })}>
            Add a rule
          </a>
        </div>
      </div>
      {asking}
      {activity && (
        <>
          <StoreAlert scope={scope} activity={activity} />
          <StoppedAlerts scope={scope} activity={activity} ask={ask} />
          <RefusedByRule scope={scope} byRule={activity.byRule} here pageSize={BRIEF_ROWS} />
          {activity.breakers.length > 0 && <Breakers scope={scope} breakers={activity.breakers} ask={ask} />}
        </>
      )}
      <TrafficSummary scope={scope} query={query} shows={(rule) => covering.some(({ label }) => label === rule)} />
      <MetRules rules={covering} />
      <RecentRefusals scope={scope} refusals={activity?.refusals ?? []} pageSize={BRIEF_ROWS} />
    </>
  )
}

export function Overview(props: ScreenProps): VNode {
  const { resource } = props.query
  return resource === undefined ? (
    <WholeApp {...props} />
  ) : (
    <OneResource key={resource} {...props} resource={resource} />
  )
}
