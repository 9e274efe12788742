import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import type { ChartsView, Points } from '../../api-types'
import { count, duration, percent, plural } from '../format'
import { Chart, type Line, type Mark } from '../parts/chart'
import type { Tone } from '../parts/notice'

const RULE_COLOURS = ['orange', 'violet', 'pink', 'teal', 'blue', 'olive', 'muted']
/** The tiles give the mean of this many seconds, which is steadier to read than one. */
const TILE_SECONDS = 10
const MIN_SECONDS_SHOWN = 60

function recent(points: Points, weights?: Points): number | null {
  let sum = 0
  let weight = 0
  for (let i = points.length - TILE_SECONDS; i < points.length; i++) {
    if (points[i] === null) continue
    sum += points[i]! * (weights?.[i] ?? 1)
    weight += weights?.[i] ?? 1
  }
  return weight > 0 ? sum / weight : null
}

function Tile({ title, value, note, tone }: { title: string; value: string; note: string; tone?: Tone }): VNode {
  return (
    <div class="panel tile">
      <dt>{title}</dt>
      <dd>
        <b class={tone}>{value}</b> <span class="hint">{note}</span>
      </dd>
    </div>
  )
}

export function Tiles({ view }: { view: ChartsView }): VNode {
  const [admitted, refused, errors] = [recent(view.admitted), recent(view.refused), recent(view.errors)]
  const share = (part: number | null, whole: number): string =>
    part && whole ? `a second, ${percent(part / whole)}` : 'a second'
  return (
    <dl class="tiles" title={`The mean of the last ${TILE_SECONDS} seconds`}>
      <Tile title="Admitted" value={count(admitted)} note="a second" />
      <Tile
        title="Refused"
        value={count(refused)}
        note={share(refused, admitted! + refused!)}
        tone={refused ? 'warn' : undefined}
      />
      <Tile
        title="Errors"
        value={count(errors)}
        note={share(errors, recent(view.completed)!)}
        tone={errors ? 'bad' : undefined}
      />
      <Tile title="Response time" value={duration(recent(view.meanMs, view.completed))} note="mean" />
    </dl>
  )
}

/** Where fewer instances report than did a second before. */
function marksOf(instances: readonly number[], times: readonly number[]): Mark[] {
  return times.flatMap((time, i) => {
    const fewer = (instances[i - 1] ?? 0) - instances[i]!
    return fewer > 0 ? { time, label: `${plural(fewer, 'instance')} stopped reporting` } : []
  })
}

interface Props {
  readonly view: ChartsView
  readonly seconds: number
  /** Whether a rule's automatic limit belongs on this screen. */
  readonly shows: (rule: string) => boolean
}

export function Charts({ view, seconds, shows }: Props): VNode {
  const { length } = view.admitted
  // A dashboard that has just started spreads what it has over the width.
  const firstKnown = view.admitted.findIndex((value) => value !== null)
  const start = Math.max(length - seconds, Math.min(firstKnown, length - MIN_SECONDS_SHOWN))
  const times = useMemo(
    () => view.admitted.map((_, i) => Math.round(view.endsAt / 1_000) - (length - 1 - i)).slice(start),
    [view, start],
  )
  const line = (label: string, points: Points, colour: string, dashed?: boolean): Line => {
    return { label, colour, dashed, points: points.slice(start) }
  }
  const axis = { times, marks: marksOf(view.instances.slice(start), times) }
  const noun = view.of === 'requests' ? 'Requests' : 'Calls'
  const oneCpu = view.maxCpu.every((value, i) => value === view.meanCpu[i])

  return (
    <div class="charts">
      <Chart
        title={`${noun} a second`}
        {...axis}
        format={count}
        lines={[
          line('Admitted', view.admitted, 'blue'),
          line('Refused', view.refused, 'orange'),
          line('Errors', view.errors, 'red'),
        ]}
      />
      <Chart
        title="Refused by rule"
        {...axis}
        format={count}
        empty="No rule has refused a call."
        lines={view.byRule.map(({ rule, dryRun, points }, i) => ({
          ...line(dryRun ? `${rule} (dry run)` : rule, points, RULE_COLOURS[i % RULE_COLOURS.length]!, dryRun),
          stacked: !dryRun,
        }))}
      />
      <Chart
        title="Response time"
        {...axis}
        format={duration}
        lines={[line('Mean', view.meanMs, 'blue'), line('95th percentile', view.p95Ms, 'violet', true)]}
      />
      <Chart
        title={`${noun} in flight`}
        {...axis}
        format={count}
        floor={4}
        lines={[line('In flight', view.inFlight, 'teal')]}
      />
      {view.autoLimits
        .filter(({ rule }) => shows(rule))
        .map(({ rule, limit, inFlight }) => (
          <Chart
            key={rule}
            title={`Automatic limit: ${rule}`}
            {...axis}
            format={count}
            floor={4}
            lines={[line('Limit', limit, 'violet', true), line('In flight', inFlight, 'teal')]}
          />
        ))}
      <Chart
        title="Event-loop delay"
        {...axis}
        format={duration}
        floor={20}
        lines={[line('Worst', view.eventLoopDelayMs, 'violet')]}
      />
      <Chart
        title="CPU"
        {...axis}
        format={percent}
        floor={1}
        lines={
          oneCpu
            ? [line('Used', view.meanCpu, 'blue')]
            : [line('Mean', view.meanCpu, 'blue'), line('Busiest instance', view.maxCpu, 'pink', true)]
        }
      />
    </div>
  )
}
