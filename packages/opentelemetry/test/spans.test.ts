import { execFileSync } from 'node:child_process'
import { join } from 'node:path'

let output, spans
beforeAll(() => {
  output = execFileSync(process.execPath, [join(__dirname, 'traced-app.cjs')], { encoding: 'utf8', timeout: 25_000 })
  spans = Object.fromEntries(JSON.parse(output).map((span) => [span.attributes['url.path'], span]))
})

const eventsOf = (path) =>
  spans[path].events.map(({ name, attributes }) =>
    [name, attributes['spillway.rule.name'], attributes['spillway.wait.duration']].join(' ').trim(),
  )

test('a request that passes at once gets no mark', () => {
  expect(['/fast/1', '/slow/1'].flatMap(eventsOf)).toEqual([])
  expect(Object.keys(spans['/fast/1'].attributes).join()).not.toContain('spillway')
})

test('a refusal is marked on the span of its request, and is no error', () => {
  const { attributes, events, status } = spans['/fast/3']
  expect(attributes).toMatchObject({ 'spillway.refused_by': 'cap', 'http.response.status_code': 429 })
  expect(status.code).toBe(0)
  expect(events.find(({ name }) => name === 'spillway.call.refused').attributes).toEqual({
    engine: 'web',
    'spillway.resource.name': 'GET /fast/:id',
    'spillway.rule.name': 'cap',
    'spillway.rule.kind': 'rate',
    'spillway.retry_after': 60,
  })
  expect(output).not.toMatch(/hunter2|sha256/)
})

test('a dry run is marked apart', () => {
  expect(eventsOf('/fast/2')).toEqual(['spillway.call.dry_run_refused trial'])
  expect(spans['/fast/2'].attributes['spillway.refused_by']).toBeUndefined()
})

test('a wait is marked on the request that waited, and not on the one that freed its slot', () => {
  expect(eventsOf('/slow/2')).toEqual(['spillway.call.waited slots 1'])
  expect(eventsOf('/slow/3')).toEqual(['spillway.call.waited slots 1.5', 'spillway.call.refused slots'])
})

test('a call that waits for a pause marks the request that made it', () => {
  expect(eventsOf('/outbound')).toEqual(['spillway.call.waited pause 3'])
})

test('a queued request that new rules refuse is marked, and not the request that loaded them', () => {
  expect(eventsOf('/slow/5').sort()).toEqual(['spillway.call.refused closed', 'spillway.call.waited slots 0.25'])
  expect(eventsOf('/reload')).toEqual([])
})
