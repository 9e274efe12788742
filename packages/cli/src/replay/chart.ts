import { toDuration } from '@spillway/core/internal'
import { formatNumber, formatTime } from '../output/format'
import { type Html, html } from '../output/html'
import type { ReplayReport } from './report'

const HEIGHT = 100
/** So that one refusal shows beside thousands. */
const MIN_BAR_HEIGHT = 1.5

/** What a chart shows. */
export interface Series {
  readonly label: string
  readonly counts: readonly number[]
  readonly colour: 'traffic' | 'refused' | 'trial'
  /** The count at the top, for charts that share a scale. Default the highest of its own. */
  readonly max?: number
}

/** A bar for each step of the time line. The bars stretch to any width; the labels are outside them, and do not. */
export function chart({ label, counts, colour, max = Math.max(...counts) }: Series, { timeline }: ReplayReport): Html {
  const timeAt = (step: number): string => formatTime(Date.parse(timeline.start) + step * timeline.stepMs)
  const caption = `${label} per ${toDuration(timeline.stepMs)}`
  const bars = counts.map((count, step) => {
    const height = Math.max(MIN_BAR_HEIGHT, Math.round((10 * HEIGHT * count) / max) / 10)
    return (
      count > 0 &&
      html`<g>
        <title>${timeAt(step)}: ${formatNumber(count)}</title>
        <rect class="column" x="${step}" width="1" height="${HEIGHT}" />
        <rect x="${step}.1" y="${(HEIGHT - height).toFixed(1)}" width="0.8" height="${height}" />
      </g>`
    )
  })
  const summary = `${caption}, at most ${formatNumber(Math.max(...counts))}`
  return html`<figure class="${colour}">
    <figcaption>${caption}</figcaption>
    <div class="scale"><span>${formatNumber(max)}</span><span>0</span></div>
    <svg viewBox="0 0 ${counts.length} ${HEIGHT}" preserveAspectRatio="none" role="img" aria-label="${summary}">
      ${bars}
    </svg>
    <div class="times">${[0, counts.length / 2, counts.length].map((step) => html`<span>${timeAt(step)}</span>`)}</div>
  </figure>`
}
