import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { test } from 'node:test'
import { setTimeout } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'

test(
  'the demonstration prints links that work, meets its rules, and stops on Ctrl-C',
  { timeout: 60_000 },
  async (t) => {
    const child = spawn(process.execPath, [fileURLToPath(new URL('../main.js', import.meta.url))], {
      env: { ...process.env, PORT: '0' },
    })
    t.after(() => child.kill('SIGKILL'))
    let output = ''
    let errors = ''
    child.stdout.on('data', (text) => (output += text))
    child.stderr.on('data', (text) => (errors += text))
    while (!output.includes('Ctrl-C')) {
      assert.equal(child.exitCode, null, errors)
      await setTimeout(50, undefined, { signal: t.signal })
    }

    const [, page, token] = /(http\S+)#token=(\w+)/.exec(output)
    assert.match(await (await fetch(page)).text(), /<title>Spillway/)

    // The breaker is left out: payments first fail after 40 seconds.
    const unmet = new Set(['per-client', 'hot-product', 'login', 'order-queue', 'reports', 'office-only', 'overload'])
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' }
    const ask = async (path, options) => (await fetch(`${page}api/${path}?app=shop`, { headers, ...options })).json()
    unmet.add('export-workers')
    while (unmet.size > 0) {
      for (const { rule } of (await ask('activity')).byRule) unmet.delete(rule)
      await setTimeout(250, undefined, { signal: t.signal })
    }
    assert.equal((await ask('activity')).fairShares.find(({ key }) => key === 'marketplace').weight, 3)
    const { standings } = await ask('peek', { method: 'POST', body: JSON.stringify({ key: 'hobby-site' }) })
    assert.equal(standings.find(({ rule }) => rule === 'monthly').plan, 'free')

    const [, products] = /curl .* '(http\S+)\?n=/.exec(output)
    let admitted = 0
    let response
    while ((response = await fetch(products, { signal: t.signal })).status !== 429) admitted += Number(response.ok)
    assert.equal(admitted, 20)
    assert.ok(Number(response.headers.get('retry-after')) >= 1)

    child.kill('SIGINT')
    assert.deepEqual(await once(child, 'exit'), [0, null])
    assert.equal(errors, '')
  },
)
