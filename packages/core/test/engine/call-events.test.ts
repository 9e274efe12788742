import { ManualClock, Spillway } from '@spillway/core'

function setUp(rules) {
  const clock = new ManualClock()
  const spillway = new Spillway({ rules, clock, logger: { warn() {}, error: console.error } })
  const heard = { completed: [], waited: [] }
  for (const name of Object.keys(heard)) spillway.on(name, (event) => heard[name].push(event))
  return { clock, spillway, heard }
}

test('completed tells of each call that ran, without its wait, and waited tells of the wait', async () => {
  const { clock, spillway, heard } = setUp([
    {
      kind: 'rate',
      name: 'pace',
      resource: 'mail',
      limit: 2,
      window: '1s',
      algorithm: 'leaky-bucket',
      maxWait: '600ms',
    },
  ])
  spillway.enter('mail').cancel()
  const [first, second, refused] = [1, 2, 3].map(() => spillway.enter('mail'))
  await clock.advance(700)
  first.exit(new Error('bounced'))
  ;(await second).exit()
  refused.exit()
  expect(heard).toEqual({
    completed: [
      { resource: 'mail', responseTimeMs: 700, errored: true },
      { resource: 'mail', responseTimeMs: 200, errored: false },
    ],
    waited: [{ resource: 'mail', rule: 'pace', waitedMs: 500 }],
  })
})

test('a call that gives up has waited too', async () => {
  const { clock, spillway, heard } = setUp([
    { kind: 'concurrency', name: 'one', resource: 'job', limit: 1, maxWait: '1m' },
  ])
  const leaving = new AbortController()
  spillway.enter('job')
  const queued = spillway.enter('job', { signal: leaving.signal })
  await clock.advance(300)
  leaving.abort(new Error('left'))
  await expect(queued).rejects.toThrow('left')
  expect(heard).toEqual({ completed: [], waited: [{ resource: 'job', rule: 'one', waitedMs: 300 }] })
})
