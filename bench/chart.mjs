// Draws docs/images/performance.svg from the file that `npm run bench -- --json FILE` wrote.
import { readFileSync, writeFileSync } from 'node:fs'

const results = JSON.parse(readFileSync(process.argv[2], 'utf8'))
const OVERLOAD = '20 ms of I/O then 4 ms of CPU, 3 times capacity'
const PANELS = [
  ['Express middleware, ns for an admitted request (less is better)', 'express', 'Admitted'],
  ['In-memory limiter, ns a call over 10,000 keys (less is better)', 'limiter', '10,000 keys'],
  ['Redis, calls a second over 10,000 keys (more is better)', 'redis', '10,000 keys, 128 in flight'],
  ['At 3 times capacity, % of it answered in 250 ms (more is better)', 'overload', OVERLOAD],
]
const [PANEL_WIDTH, PANEL_HEIGHT, LABEL_WIDTH, BAR_WIDTH, ROW] = [500, 175, 225, 190, 25]

function panel([heading, suite, title], i) {
  const rows = results
    .find((it) => it.suite === suite && it.title === title)
    .rows.filter(({ name }) => !name.includes(' on ') && !name.startsWith('floor'))
  const most = Math.max(...rows.map(({ value }) => value))
  const bars = rows.map(({ name, value }, row) => {
    const [y, width] = [18 + row * ROW, (value / most) * BAR_WIDTH]
    return (
      `<text x="${LABEL_WIDTH - 8}" y="${y + 13}" text-anchor="end">${name}</text>` +
      `<rect x="${LABEL_WIDTH}" y="${y}" width="${width.toFixed(1)}" height="17" fill="${row === 0 ? '#0969da' : '#afb8c1'}"/>` +
      `<text x="${(LABEL_WIDTH + width + 6).toFixed(1)}" y="${y + 13}">${value.toLocaleString('en', { maximumSignificantDigits: 3 })}</text>`
    )
  })
  const place = `translate(${16 + (i % 2) * PANEL_WIDTH} ${28 + (i >> 1) * PANEL_HEIGHT})`
  return `<g transform="${place}"><text font-weight="600">${heading}</text>\n${bars.join('\n')}</g>`
}

writeFileSync(
  new URL('../docs/images/performance.svg', import.meta.url),
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${PANEL_WIDTH * 2 + 16} ${PANEL_HEIGHT * 2 + 8}" font-family="sans-serif" font-size="13" fill="#24292f">\n` +
    `<rect width="100%" height="100%" fill="#fff"/>\n${PANELS.map(panel).join('\n')}\n</svg>\n`,
)
