import type { VNode } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'
import uPlot from 'uplot'
import type { Points } from '../../api-types'
import { type Amount, timeOfDay } from '../format'

export interface Line {
  readonly label: string
  readonly points: Points
  /** The name of a colour in the style sheet. */
  readonly colour: string
  readonly dashed?: boolean
  /** Drawn as an area on top of the stacked lines before it. */
  readonly stacked?: boolean
}

/** A moment that explains a change in every line. */
export interface Mark {
  readonly time: number
  readonly label: string
}

interface Props {
  readonly title: string
  /** Seconds since the Unix epoch. */
  readonly times: number[]
  readonly lines: readonly Line[]
  readonly format: (value: Amount) => string
  /** The least that the axis reaches, so that noise near zero looks like none. */
  readonly floor?: number
  /** Stands in for the legend when there are no lines. */
  readonly empty?: string
  readonly marks: readonly Mark[]
}

const HEIGHT = 150
const FONT = '11px system-ui, sans-serif'

const colourOf = (name: string): string => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim()

/** Each stacked line is raised by those before it, and so must be painted behind them. */
function backToFront(lines: readonly Line[]): Line[] {
  const stack: Line[] = []
  for (const line of lines.filter(({ stacked }) => stacked)) {
    const below = stack[0]?.points
    stack.unshift({
      ...line,
      points: line.points.map((value, i) => (value === null ? null : value + (below?.[i] ?? 0))),
    })
  }
  return [...stack, ...lines.filter(({ stacked }) => !stacked)]
}

function drawMarks(plot: uPlot, marks: readonly Mark[]): void {
  const { ctx, bbox } = plot
  ctx.save()
  ctx.fillStyle = colourOf('red')
  ctx.font = FONT.replace(/\d+/, (size) => String(Number(size) * devicePixelRatio))
  ctx.textBaseline = 'top'
  marks.forEach(({ time, label }, i) => {
    const x = plot.valToPos(time, 'x', true)
    const isRight = x > bbox.left + bbox.width / 2
    ctx.fillRect(x, bbox.top, devicePixelRatio, bbox.height)
    ctx.textAlign = isRight ? 'right' : 'left'
    if (i === marks.length - 1) ctx.fillText(label, x + (isRight ? -4 : 5) * devicePixelRatio, 0)
  })
  ctx.restore()
}

function optionsFor(latest: { readonly current: Props }, onPoint: (index: number | undefined) => void): uPlot.Options {
  const { lines, format, floor = 1 } = latest.current
  const axis: uPlot.Axis = { font: FONT, stroke: () => colourOf('muted'), ticks: { show: false } }
  const seriesOf = ({ colour, dashed, stacked }: Line): uPlot.Series => ({
    width: stacked ? 0 : 1.5,
    stroke: () => colourOf(colour),
    fill: dashed ? undefined : () => colourOf(colour) + (stacked ? '' : '18'),
    dash: dashed ? [4, 3] : undefined,
    // A second between two gaps has no line, so it is drawn as a dot.
    points: {
      show: false,
      size: 3,
      filter: ({ data }, series) => {
        const values = data[series] as Points
        return values.flatMap((value, i) =>
          value !== null && (values[i - 1] ?? values[i + 1] ?? null) === null ? i : [],
        )
      },
    },
  })
  return {
    width: 0,
    height: HEIGHT,
    padding: [8, 27, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false }, sync: { key: 'charts' } },
    scales: { y: { range: (_plot, _min, max) => [0, Math.max(floor, (max ?? 0) * 1.1)] } },
    axes: [
      {
        ...axis,
        size: 26,
        gap: 8,
        space: 62,
        grid: { show: false },
        values: (_plot, ticks) =>
          ticks.map((it) => timeOfDay(it * 1_000).slice(0, ticks.some((tick) => tick % 60) ? 8 : 5)),
      },
      {
        ...axis,
        size: 58,
        grid: { width: 1, stroke: () => colourOf('line') },
        values: (_plot, ticks) => ticks.map(format),
      },
    ],
    series: [{}, ...(lines.length > 0 ? backToFront(lines).map(seriesOf) : [{}])],
    hooks: {
      setCursor: [({ cursor }) => onPoint(cursor.idx ?? undefined)],
      draw: [(plot) => drawMarks(plot, latest.current.marks)],
    },
  }
}

/** A live chart. Its legend gives the values under the pointer, or else the latest. */
export function Chart(props: Props): VNode {
  const { title, times, lines, format, empty } = props
  const holder = useRef<HTMLDivElement>(null)
  const plot = useRef<uPlot | undefined>(undefined)
  const latest = useRef(props)
  latest.current = props
  const [pointedAt, setPointedAt] = useState<number | undefined>(undefined)
  const data: uPlot.AlignedData = [
    times,
    ...(lines.length > 0 ? backToFront(lines).map((it) => it.points) : [times.map(() => null)]),
  ]

  useEffect(() => {
    const element = holder.current!
    const chart = (plot.current = new uPlot(
      { ...optionsFor(latest, setPointedAt), width: element.clientWidth },
      data,
      element,
    ))
    const observer = new ResizeObserver(() => chart.setSize({ width: element.clientWidth, height: HEIGHT }))
    observer.observe(element)
    return () => {
      observer.disconnect()
      chart.destroy()
    }
  }, [JSON.stringify(lines.map(({ colour, dashed }) => [colour, dashed]))])
  useEffect(() => plot.current?.setData(data), [times])

  const index = Math.min(pointedAt ?? Infinity, times.length - 1)
  return (
    <figure class="panel chart" aria-label={title}>
      <figcaption>
        <h2>{title}</h2>
        {pointedAt !== undefined && <span class="hint">{timeOfDay(times[index]! * 1_000)}</span>}
      </figcaption>
      <div class="plot" ref={holder} aria-hidden="true" />
      <ul class="legend">
        {lines.map(({ label, points, colour, dashed }, i) => (
          <li key={i}>
            <i class={dashed ? 'dashed' : undefined} style={{ color: `var(--${colour})` }} />
            <span title={label}>{label}</span> <b>{format(points[index])}</b>
          </li>
        ))}
        {lines.length === 0 && <li>{empty}</li>}
      </ul>
    </figure>
  )
}
