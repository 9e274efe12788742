import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { EXPRESS, KOA, middlewareAmong, ON_NODE, TRUSTING } from './frameworks'
import { conformance, from, latch, until } from './site'

function limitToOne(site, options) {
  site.use(site.limit({ limit: 1, window: '1m', ...options }))
  site.route('GET /')
  return (...addresses) => site.statuses(...addresses.map(from))
}

function allowOnly(site, allow, options) {
  site.protect([{ kind: 'access', resource: '/*', by: 'ip', allow }], options)
  site.route('GET /')
}

conformance(TRUSTING, {
  async 'an IPv4 address is one client however it is mapped into IPv6'(site) {
    site.trust(1)
    const ask = limitToOne(site)
    expect(await ask('::ffff:192.0.2.1', '::ffff:192.0.2.2', '::ffff:c000:201', '192.0.2.1')).toEqual([
      200, 200, 429, 429,
    ])
    expect(site.warnings).toEqual([])
  },

  async 'an IPv6 /56 is one client'(site) {
    site.trust(1)
    const ask = limitToOne(site)
    expect(await ask('2001:db8:0:100::1', '2001:db8:0:1ff::2', '2001:db8:0:200::1')).toEqual([200, 429, 200])
  },

  async 'a port that a proxy appends makes no new client'(site) {
    site.trust(1)
    const ask = limitToOne(site)
    expect(await ask('203.0.113.7:5000', '203.0.113.7:5001', '203.0.113.7')).toEqual([200, 429, 429])
    expect(await ask('[2001:db8::1]:443', '[2001:db8::1]:444', '2001:db8::1')).toEqual([200, 429, 429])
  },

  async 'behind one trusted proxy, entries that the client adds change nothing'(site) {
    site.trust(1)
    const ask = limitToOne(site)
    expect(await ask('10.0.0.1, 203.0.113.7', '10.0.0.2, 203.0.113.7', '10.0.0.2, 203.0.113.8')).toEqual([
      200, 429, 200,
    ])
  },

  async 'with every hop trusted, the right-most entry counts, and there is one warning'(site) {
    site.trust('all')
    const ask = limitToOne(site)
    expect(await ask('10.0.0.1, 203.0.113.7', '10.0.0.2, 203.0.113.7', '10.0.0.2, 203.0.113.8')).toEqual([
      200, 429, 200,
    ])
    expect(site.warnings).toEqual([expect.stringContaining('WARN_SPILLWAY_ALL_PROXIES_TRUSTED')])
  },

  async 'with no trust set, the header is ignored, and there is one warning'(site) {
    expect(await limitToOne(site)('203.0.113.7', '203.0.113.8', '203.0.113.9')).toEqual([200, 429, 429])
    expect(site.warnings).toEqual([expect.stringContaining('WARN_SPILLWAY_UNTRUSTED_PROXY')])
  },

  async 'Forwarded and X-Real-IP are not believed, and earn the same warning'(site) {
    limitToOne(site)
    const requests = [{ headers: { forwarded: 'for=203.0.113.7' } }, { headers: { 'x-real-ip': '203.0.113.8' } }]
    expect(await site.statuses(...requests)).toEqual([200, 429])
    expect(site.warnings).toEqual([expect.stringContaining('WARN_SPILLWAY_UNTRUSTED_PROXY')])
  },

  async 'proxies counts hops from the right, whatever the framework trusts'(site) {
    site.trust('all')
    const ask = limitToOne(site, { proxies: '2' })
    expect(await ask('1.1.1.1, 203.0.113.7, 10.0.0.1', '2.2.2.2,203.0.113.7,10.0.0.2', '203.0.113.7')).toEqual([
      200, 429, 429,
    ])
    expect(await site.statuses(from(['3.3.3.3', '203.0.113.8', '10.0.0.1']), from('203.0.113.8, 10.0.0.1'))).toEqual([
      200, 429,
    ])
    expect(site.warnings).toEqual([])
  },

  async 'proxies: 0 ignores the header without a warning'(site) {
    site.trust(1)
    expect(await limitToOne(site, { proxies: 0 })('203.0.113.7', '203.0.113.8')).toEqual([200, 429])
    expect(site.warnings).toEqual([])
  },

  async 'the clients of a Unix socket count as one, unless a proxy names them'(site) {
    const folder = mkdtempSync(join(tmpdir(), 'spillway-'))
    try {
      const ask = limitToOne(site, { proxies: 1 })
      await site.listen({ path: join(folder, 'http.sock') })
      expect(await site.repeat(2)).toEqual([200, 429])
      expect(await ask('203.0.113.7', '203.0.113.7')).toEqual([200, 429])
    } finally {
      rmSync(folder, { recursive: true })
    }
  },

  async 'an allow list does not take an untrusted proxy for its client'(site) {
    allowOnly(site, ['127.0.0.1'])
    expect(await site.statuses({}, from('203.0.113.7'), { headers: { 'x-real-ip': '203.0.113.7' } })).toEqual([
      200, 403, 403,
    ])
  },

  async 'an allow list refuses forwarded requests where every hop is trusted'(site) {
    site.trust('all')
    allowOnly(site, ['10.0.0.1'])
    expect(await site.statuses(from('10.0.0.1'))).toEqual([403])
  },
})

conformance(middlewareAmong(ON_NODE), {
  async 'a client that hangs up before the limiter runs gets no free pass, and causes no error'(site, { step }) {
    const slow = latch()
    const handle = jest.fn()
    const decided = []
    const onBlocked = (...args) => decided.push(args.at(-1).kind)
    site.route('GET /', step(slow.wait), site.limit({ limit: 1, window: '1m', onBlocked }), { handle })
    const connection = await site.open('/')
    await until(() => slow.arrived === 1)
    await connection.hangUp()
    slow.open()
    await until(() => decided.length === 1)
    expect(handle).not.toHaveBeenCalled()
    expect(site.errors).toEqual([])
    expect(await site.repeat(1)).toEqual([200])
  },
})

conformance(EXPRESS, {
  async 'a list of trusted proxies is followed'(site) {
    site.trust('loopback, 10.0.0.0/8')
    const ask = limitToOne(site)
    expect(await ask('1.1.1.1, 203.0.113.7, 10.0.0.1', '2.2.2.2, 203.0.113.7', '203.0.113.8')).toEqual([200, 429, 200])
    expect(site.warnings).toEqual([])
  },

  async 'a proxy setting from an unset environment variable counts as none'(site) {
    site.trust(undefined)
    expect(await limitToOne(site)('203.0.113.7', '203.0.113.8')).toEqual([200, 429])
    expect(site.warnings).toEqual([expect.stringContaining('WARN_SPILLWAY_UNTRUSTED_PROXY')])
  },
})

conformance(KOA, {
  async 'proxyIpHeader names the header that is read'(site) {
    site.trust(1)
    site.native.proxyIpHeader = 'CF-Connecting-IP'
    limitToOne(site)
    const via = (address) => ({ headers: { 'cf-connecting-ip': address, 'x-forwarded-for': '1.1.1.1' } })
    expect(await site.statuses(via('203.0.113.7'), via('203.0.113.8'), via('203.0.113.7'))).toEqual([200, 200, 429])
  },
})
