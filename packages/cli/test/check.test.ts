import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { version } from '../package.json'
import { file, rulesFile, spillway } from './support'

const RULES = [
  { kind: 'breaker', name: 'pay', resource: 'payments', maxErrorRatio: 0.5 },
  { kind: 'rate', name: 'user', resource: 'GET /users/:id', limit: 5, window: '1s', by: 'param.id' },
  { kind: 'rate', name: 'all', resource: '*', limit: 100, window: '1m', exempt: ['/health'], dryRun: true },
  { kind: 'rate', name: 'yield', resource: 'GET /orders', related: 'POST /orders', limit: 9, window: '1s' },
  { kind: 'access', name: 'keys', resource: '/users/*', by: 'header.x-api-key', deny: ['sk-live-secret'] },
]

async function explain(request) {
  const { stdout } = await spillway(['check', rulesFile(RULES), '--request', request])
  return stdout
    .trim()
    .split('\n')
    .slice(2)
    .filter((line) => !line.startsWith('    '))
}

test('every fault of every file is given with its line, and the exit code is 1', async () => {
  const bad = file(['rules:', '  - kind: rate', '    resource: /a', '    limit: 5', '    windw: 1m'], 'bad.yaml')
  const broken = file(['rules:', '  - { kind: rate'], 'broken.yaml')
  const good = rulesFile(RULES)
  const { code, stdout, stderr } = await spillway(['check', bad, good, broken, 'missing.yaml'])
  expect(code).toBe(1)
  expect(stdout).toBe(`${good} is valid: 5 rules.\n`)
  expect(stderr).toContain(`${bad}:5: rules[0].windw: there is no such option`)
  expect(stderr).toMatch(/broken\.yaml:\d/)
  expect(stderr).toContain('missing.yaml: it cannot be read')
})

test('the built command gives its exit code to the shell', () => {
  const bin = join(__dirname, '../bin/spillway.mjs')
  const statusOf = (rules) => spawnSync(process.execPath, [bin, 'check', rulesFile(rules)]).status
  expect([statusOf(RULES), statusOf([{ kind: 'rate' }])]).toEqual([0, 1])
})

test('a quota is valid, although the command has no shared store', async () => {
  const quota = { kind: 'rate', resource: '*', limit: 5, period: 'month', by: 'ip' }
  expect((await spillway(['check', rulesFile([quota])])).code).toBe(0)
})

test.each(['rules:', '# A bare list'])(
  'a conflict between rules is given with their lines, under "%s"',
  async (top) => {
    const rate = `kind: rate, resource: '*', limit: 1, window: 1m`
    const lines = [
      top,
      `  - { name: cap, ${rate} }`,
      `  - { name: other, ${rate}, by: ip }`,
      `  - { name: cap, ${rate}, unit: tokens, dryRun: true }`,
    ]
    const path = file(lines, 'rules.yaml')
    expect(await spillway(['check', path])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`Invalid rules: ${path}:2, ${path}:4: the override of "cap": unit:`),
    })
  },
)

test('a warning fails the check only with --strict', async () => {
  const path = rulesFile([{ kind: 'rate', resource: 'mail', limit: 1, window: '1m', banFor: '1h' }])
  expect(await spillway(['check', path])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('WARN_SPILLWAY_SHARED_BAN'),
  })
  expect((await spillway(['check', path, '--strict'])).code).toBe(1)
})

test.each(['GET /users/7', '/USERS//7/?a=1', 'head https://shop.example/users/7', 'GET /files/../users/7 HTTP/1.1'])(
  '%s meets the rules of its route, in the order in which they are asked',
  async (request) => {
    expect(await explain(request)).toEqual([
      expect.stringContaining('matches 3 rules'),
      '  keys',
      '  user',
      '  all (dry run)',
    ])
  },
)

test('exemptions, related rules and names are explained', async () => {
  expect(await explain('GET /health')).toEqual([
    'GET /health matches no rule.',
    'It is exempt from:',
    '  all (dry run)',
  ])
  expect((await explain('POST /orders')).slice(2)).toEqual(['It is counted, and never refused, by:', '  yield'])
  expect(await explain('payments')).toEqual([expect.stringContaining('"payments" matches 1 rule'), '  pay'])
  expect(await explain('GET /a//b@c/d#')).toEqual([expect.stringContaining('fails with a 400')])
})

test('listed values are not shown', async () => {
  const { stdout } = await spillway(['check', rulesFile(RULES), '--request', '/users/7'])
  expect(stdout).toContain('deny (1 listed)')
  expect(stdout).not.toContain('sk-live')
})

test.each(['GET users/7', 'FETCH /users'])('the request "%s" is refused, with the right form', async (request) => {
  const result = await spillway(['check', rulesFile(RULES), '--request', request])
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(`as in 'GET /users/7'`) })
})

test('--version prints the version of the package', async () => {
  expect(await spillway(['--version'])).toEqual({ code: 0, stdout: `${version}\n`, stderr: '' })
})
