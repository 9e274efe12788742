import { loadRules } from '@spillway/core'
import { combined, file, pino, replay, spillway, times } from './support'

const addressOf = (client) => `10.0.${client >> 8}.${client & 255}`

async function suggest(log, ...flags) {
  const { code, stdout, stderr } = await spillway(['suggest', file(log), ...flags])
  if (code !== 0) throw new Error(stderr)
  return { text: stdout, stderr, rules: await loadRules(file(stdout, 'rules.yaml')) }
}

const resourcesOf = async (requestsOf) => {
  const log = times(60, (i) => requestsOf(i).map((more) => combined({ at: i, ip: addressOf(i), ...more }))).flat()
  return (await suggest(log)).rules.map(({ resource }) => resource).sort()
}

test('paths are grouped into templates; static files, missing pages and rare paths are left out', async () => {
  const word = (i) => i.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])
  const resources = await resourcesOf((i) => [
    { request: `GET /Users/${i}/` },
    { request: 'HEAD /users/me' },
    { request: `PUT /users/${i}/files/3f2b8c1e-0000-4000-8000-${String(i).padStart(12, '0')}?v=2` },
    { request: `GET /v2/posts/about-${word(i)}` },
    { request: 'GET /app.js' },
    { request: 'GET /wp-login.php', status: 404 },
    { request: i === 0 ? 'GET /invite/private-word' : 'GET /' },
  ])
  expect(resources).toEqual([
    '*',
    'GET /',
    'GET /users/:id',
    'GET /users/me',
    'GET /v2/posts/:id',
    'PUT /users/:id/files/:id2',
  ])
})

test('odd and deep paths give valid rules that match them', async () => {
  const paths = ['/a:b/(c)*', `/%0a-%20{kind:'%23`, '/caf%C3%A9/%zz', '/a'.repeat(12), '/a-b', '/a/b']
  const log = times(30, (i) => paths.map((path) => combined({ ip: addressOf(i), request: `GET ${path}` }))).flat()
  const { rules } = await suggest(log)
  expect((await replay(log, rules)).rules.map(({ matched }) => matched)).toEqual([180, ...paths.map(() => 30)])
})

test('together the dry runs would have refused one client in a thousand, and the comments tell the truth', async () => {
  const ROUTES = ['GET /a', 'GET /b', 'POST /c', 'GET /d']
  // The first twelve clients are heavy, each on one route. The others send 1 to 4 requests to each.
  const countOf = (client, route) =>
    client < 12 && client % 4 === route ? 20 + 5 * client : 1 + (((client * (route + 3)) % 7) % 4)
  const log = times(3_000, (client) =>
    ROUTES.flatMap((request, route) =>
      times(countOf(client, route), (i) => combined({ at: client * 2 + (i % 30), ip: addressOf(client), request })),
    ),
  ).flat()
  const { text, rules } = await suggest(log)
  expect(rules.map(({ dryRun, by }) => [dryRun, by])).toEqual(times(6, () => [true, 'ip']))

  const report = await replay(log, rules)
  const refused = new Set(report.rules.flatMap(({ topClients }) => topClients.map(({ key }) => key)))
  expect(refused.size).toBe(3)
  expect(text).toContain(`would have reported ${report.dryRunRefused} requests, from 3 of 3,000 clients`)
  const evidence = text.split('\n\n').find((entry) => entry.includes('GET /d'))
  const { refused: count, matched } = report.rules.find(({ name }) => name === 'get-d')
  expect(evidence).toMatch(
    /3,000 clients\. Most requests of each in 1m: median \d, 99th percentile 4, 99.9th 4, highest 75\./,
  )
  expect(evidence).toContain(`Would refuse ${count} of ${matched.toLocaleString('en')} requests`)

  // No limit has slack: one less refuses another client.
  const tighter = await replay(
    log,
    rules.map((rule) => ({ ...rule, limit: rule.limit - 1 })),
  )
  for (const [i, rule] of tighter.rules.entries())
    expect(rule.clientsRefused).toBeGreaterThan(report.rules[i].clientsRefused)
})

test('a short log gets limits that refuse nobody, and says that they are rough', async () => {
  const { text, rules, stderr } = await suggest([...times(7, () => combined()), 'junk'])
  expect(rules).toMatchObject([{ resource: '*', limit: 7 }])
  expect(text).toContain('few clients')
  expect(stderr).toContain('Skipped lines')
})

test('--by counts by a key, which stays masked, and needs a log that has it', async () => {
  const log = times(1_020, (i) => pino({ headers: { 'x-api-key': i < 20 ? 'hunter2' : `key ${i}` } }))
  const { text, rules } = await suggest(log, '--by', 'header.X-Api-Key')
  expect(rules[0]).toMatchObject({ by: 'header.x-api-key', limit: 1 })
  expect(text).toContain('sha256:f52fbd32b2b3 (19)')
  expect(text).not.toContain('hunter2')
  await expect(suggest([combined()], '--by', 'user.id')).rejects.toThrow('--field user.id=')
})

test('--proxies tells apart the clients of one proxy', async () => {
  const log = times(9, (i) => combined({ extra: ` "${addressOf(i % 3)}"` }))
  expect((await suggest(log, '--proxies', '1')).rules[0].limit).toBe(3)
  expect((await suggest(log)).stderr).toContain('--proxies')
})
