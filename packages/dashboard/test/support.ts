import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createServer, type RequestListener } from 'node:http'
import type { AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileSource, ManualClock, Spillway } from '@spillway/core'
import { connectDashboard, dashboard } from '@spillway/dashboard'
import { until } from '../../../test/support/redis-server'

export { until }
export const TOKEN = 'the-editor-token'
export const INSTANCE_TOKEN = 'the-instance-token'
export const quiet = { warn() {}, error() {} }

const cleanUps: (() => unknown)[] = []
export const afterTest = (cleanUp: () => unknown) => void cleanUps.push(cleanUp)
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp()
})

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'spillway-dashboard-'))
  afterTest(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

export function engine(options = {}) {
  const spillway = new Spillway({ logger: quiet, ...options })
  afterTest(() => spillway.close())
  return spillway
}

export async function listen(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const close = () => server.close().closeAllConnections()
  afterTest(close)
  return { server, close, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` }
}

/** Calls the API at a dashboard's URL as a script would. */
export function apiAt(url: string, token = TOKEN, app = 'shop') {
  const send = async (method: string, path: string, body?: unknown) => {
    const response = await fetch(`${url}/api/${path}${path.includes('?') ? '&' : '?'}app=${app}`, {
      method,
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    })
    return { status: response.status, body: JSON.parse(await response.text()) }
  }
  const get = async (path: string) => (await send('GET', path)).body
  const save = async (rules: unknown[], note?: string) =>
    send('PUT', 'rules', { rules, note, replaces: (await get('rules')).version })
  const post = async (path: string, body: unknown) => (await send('POST', path, body)).body
  /** Reviews a draft and saves it, as the page does. */
  const edit = async (draft: object) => {
    const review = await post('check', draft)
    const saved = await send('PUT', 'rules', { ...draft, replaces: review.version })
    expect(saved).toMatchObject({ status: 200 })
    return review
  }
  return { send, get, post, save, edit }
}

/** A mounted dashboard on a clock that the test drives. */
export async function mounted(options = {}) {
  const clock = new ManualClock()
  const spillway = engine({ clock, ...options })
  const log: string[] = []
  const logger = { warn: (line) => log.push(line), error: (line) => log.push(line) }
  const { url } = await listen(dashboard(spillway, { token: TOKEN, app: 'shop', logger }))
  return { clock, spillway, url, log, api: apiAt(url) }
}

/** The same, on an engine that follows a file. */
export async function following(text: string, options = {}, name = 'rules.yaml') {
  const setUp = await mounted(options)
  const path = join(temporaryFolder(), name)
  writeFileSync(path, text)
  await setUp.spillway.follow(fileSource(path))
  return { ...setUp, path, stored: () => readFileSync(path, 'utf8') }
}

/** The labels of an engine's rules in force. */
export const labels = (spillway: Spillway) =>
  spillway
    .rules()
    .map(({ label }) => label)
    .join()

/** Makes calls that end at once, and says how many were admitted. */
export async function calls(spillway: Spillway, count: number, resource: string, options = {}) {
  let admitted = 0
  for (let i = 0; i < count; i++) await spillway.run(resource, () => admitted++, { onBlocked() {}, ...options })
  return admitted
}

/** @param wrapper A program that runs the command, with its own arguments. */
export function spawnCommand(folder: string, flags: string[], wrapper: string[] = []) {
  const bin = join(__dirname, '..', 'bin', 'spillway-dashboard.mjs')
  // A small heap turns memory that grows out of proportion into a failure.
  const [program, ...args] = [...wrapper, process.execPath, '--max-old-space-size=384', bin, '--port', '0', ...flags]
  const child = spawn(program, args, {
    cwd: folder,
    env: {},
  })
  const run = { child, output: '', closed: once(child, 'close') }
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (run.output += text))
  afterTest(() => (child.kill('SIGKILL'), run.closed))
  return run
}

export const WITH_TOKENS = ['--token', TOKEN, '--instance-token', INSTANCE_TOKEN]

/** The built command, in a process of its own. */
export async function command(flags = WITH_TOKENS, folder = temporaryFolder(), wrapper: string[] = []) {
  const run = spawnCommand(folder, flags, wrapper)
  await until(() => run.output.includes('Edits go to') || run.child.exitCode !== null)
  const [, url, port] = /(http:\/\/127\.0\.0\.1:(\d+))\//.exec(run.output) ?? []
  if (!url) throw new Error(run.output)
  const stop = (signal: Parameters<ChildProcess['kill']>[0] = 'SIGTERM') => (run.child.kill(signal), run.closed)
  return { url, port: port!, folder, run, stop, api: apiAt(url) }
}

/** An engine that has connected to the command, and has reported once. */
export async function instanceOf({ url }: { url: string }, name: string, options = {}) {
  const spillway = engine(options)
  const connection = connectDashboard(spillway, {
    url,
    token: INSTANCE_TOKEN,
    app: 'shop',
    instance: name,
    logger: quiet,
  })
  await reported({ url }, name)
  return Object.assign(spillway, { connection })
}

export async function reported({ url }: { url: string }, name: string) {
  await until(async () => {
    const { status, body } = await apiAt(url).send('GET', 'instances')
    return status === 200 && body.some((it) => it.name === name && it.health !== 'gone' && it.keys !== undefined)
  })
}
