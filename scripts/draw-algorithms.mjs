// Draws docs/images/algorithms.svg: the same calls, put to each algorithm of the built core.
import { writeFileSync } from 'node:fs'
import { createLimiter, ManualClock } from '@spillway/core'

const ALGORITHMS = ['sliding-window', 'fixed-window', 'token-bucket', 'leaky-bucket']
/** One call, a burst across the end of the first second, then a call every 150 ms. */
const ARRIVALS = [
  0,
  ...Array.from({ length: 14 }, (_, i) => 820 + i * 28),
  ...Array.from({ length: 8 }, (_, i) => 1_750 + i * 150),
]
const [LEFT, TOP, ROW, WIDTH, END_MS] = [130, 64, 66, 880, 3_900]
const [ADMITTED, REFUSED, INK] = ['#0b7a53', '#c2410c', '#57606a']

async function play(algorithm) {
  const clock = new ManualClock()
  const limiter = createLimiter({ limit: 5, window: '1s', algorithm, clock })
  const calls = []
  for (const arrivedAt of ARRIVALS) {
    await clock.advance(arrivedAt - clock.now())
    calls.push(limiter.take('client').then(({ allowed }) => ({ allowed, arrivedAt, ranAt: clock.now() })))
  }
  await clock.advance('2s')
  return Promise.all(calls)
}

const x = (timeMs) => (LEFT + (timeMs / END_MS) * (WIDTH - LEFT - 20)).toFixed(1)
const text = (atX, atY, words, more = '') => `<text x="${atX}" y="${atY}" ${more}>${words}</text>`
const dot = (atX, atY) => `<circle cx="${atX}" cy="${atY}" r="3.2" fill="${ADMITTED}"/>`
const cross = (atX, atY) => `<path d="M${atX} ${atY}m-2.5 -2.5l5 5m0 -5l-5 5" stroke="${REFUSED}" stroke-width="1.5"/>`
const line = (x1, y1, x2, y2, color) => `<path d="M${x1} ${y1}L${x2} ${y2}" stroke="${color}" stroke-opacity=".4"/>`

function mark({ allowed, arrivedAt, ranAt }, y) {
  if (!allowed) return cross(x(arrivedAt), y)
  return line(x(arrivedAt), y, x(ranAt), y + 26, ADMITTED) + dot(x(ranAt), y + 26)
}

const height = TOP + ROW * ALGORITHMS.length + 14
const parts = [
  `<rect width="100%" height="100%" fill="#fff"/>`,
  text(16, 26, '5 a second, and the same calls', 'font-weight="600"'),
  dot(LEFT + 220, 22) + text(LEFT + 230, 26, 'admitted: a line leads from its arrival to when it ran'),
  cross(LEFT + 610, 22) + text(LEFT + 620, 26, 'refused'),
  ...[0, 1, 2, 3].map(
    (s) =>
      line(x(s * 1_000), TOP - 16, x(s * 1_000), height - 30, INK) +
      text(x(s * 1_000), height - 14, `${s} s`, 'text-anchor="middle"'),
  ),
]
for (const [i, algorithm] of ALGORITHMS.entries()) {
  const y = TOP + i * ROW
  parts.push(text(16, y + 17, algorithm), ...(await play(algorithm)).map((call) => mark(call, y)))
}
writeFileSync(
  new URL('../docs/images/algorithms.svg', import.meta.url),
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" font-family="sans-serif" font-size="13" fill="#24292f">\n${parts.join('\n')}\n</svg>\n`,
)
