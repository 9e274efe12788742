import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileSource, ManualClock, Spillway } from '@spillway/core'

/** The sample of every kind of rule. */
export const SAMPLE = `rules:
  - { kind: rate, resource: /api/*, limit: 100, window: 1m, by: ip }
  - { kind: rate, resource: GET /products/:id, limit: 50, window: 1s, by: param.id, overrides: { '42': 500 } }
  - { kind: rate, resource: POST /sale, limit: 200, window: 1s, algorithm: leaky-bucket, maxWait: 500ms, warmUp: 10s }
  - { kind: rate, resource: GET /orders, limit: 100, window: 1s, related: POST /orders }
  - { kind: concurrency, resource: report, limit: 4, maxWait: 2s }
  - { kind: breaker, resource: payments, maxErrorRatio: 0.5, minCalls: 10, window: 10s, openFor: 30s }
  - { kind: access, resource: /admin/*, by: ip, allow: [10.0.0.0/8] }
  - { kind: system, maxEventLoopDelay: 20ms, exempt: [GET /health] }
`

export const rate = (limit, resource = 'job') => ({ kind: 'rate', resource, limit, window: '1m' })

/** A file in block style, which ends with its last rule's limit. */
export const yamlOf = (...limits) =>
  `rules:\n${limits.map((limit, i) => `  - kind: rate\n    resource: job${i}\n    window: 1m\n    limit: ${limit}\n`).join('')}`

const cleanUps = []
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp()
})

export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'spillway-'))
  cleanUps.push(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

export function tempFile(content, name = 'rules.yaml') {
  const path = join(tempFolder(), name)
  writeFileSync(path, content)
  return path
}

/** An engine that follows a source, or the file at a path, with all that it reports from then on. */
export async function following(pathOrSource) {
  const source = typeof pathOrSource === 'string' ? fileSource(pathOrSource) : pathOrSource
  const logged = []
  const events = []
  const spillway = new Spillway({ clock: new ManualClock(), logger: { warn() {}, error: (line) => logged.push(line) } })
  cleanUps.push(() => spillway.close())
  const stop = await spillway.follow(source)
  spillway.on('rules', (event) => events.push(event.status))
  return { spillway, source, stop, logged, events, limits: () => spillway.rules().map(({ rule }) => rule.limit) }
}

/** Waits until an expectation holds. */
export async function eventually(expectation) {
  const deadline = Date.now() + 15_000
  for (;;) {
    try {
      return await expectation()
    } catch (error) {
      if (Date.now() > deadline) throw error
      await sleep(20)
    }
  }
}

export function thrownBy(action) {
  try {
    action()
  } catch (error) {
    return error
  }
  throw new Error('Nothing was thrown')
}
