import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'

test('three workers share a limit, and keep it through a restart', async (t) => {
  const dir = mkdtempSync(join(tmpdir(), 'spillway-workers-'))
  t.after(() => rmSync(dir, { recursive: true }))
  const env = { ...process.env, PORT: 0, LIMITS_FILE: join(dir, 'limits.db') }

  const runWith = async (requests) => {
    const app = spawn(process.execPath, [join(import.meta.dirname, '../main.js')], { env })
    t.after(() => app.kill())
    const url = String(await once(app.stdout, 'data')).trim()
    const responses = await Promise.all(Array.from({ length: requests }, () => fetch(url)))
    const servers = await Promise.all(responses.filter(({ ok }) => ok).map(async (it) => (await it.json()).servedBy))
    app.kill()
    await once(app, 'close')
    return servers
  }

  const servers = await runWith(7)
  assert.equal(servers.length, 7)
  assert(new Set(servers).size > 1)
  assert.equal((await runWith(20)).length, 3)
})
