import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { get } from 'node:http'
import { join } from 'node:path'
import { NGINX, startNginx } from '../support/nginx'
import { describeWith } from '../support/programs'
import { freePort } from '../support/redis-server'
import { TRUSTING } from './frameworks'
import { conformance, until } from './site'

const GUIDE = readFileSync(join(__dirname, '../../docs/proxies.md'), 'utf8')
const SETTING = /^\| nginx +\| `(.+?)`/m.exec(GUIDE)[1]
const [OFFICE, STRANGER] = ['127.0.0.2', '127.0.0.3']

let stop
afterEach(() => stop?.())

/** Puts nginx in front of a site, and gives a way to send a request through it from a loopback address. */
async function behindNginx(site, setting) {
  const [port, upstream] = [await freePort(), await site.listen()]
  stop = startNginx(
    `server { listen 127.0.0.1:${port}; location / { proxy_pass http://127.0.0.1:${upstream.port}; ${setting} } }`,
  )
  const send = async (localAddress, headers = {}, path = '/') => {
    const [response] = await once(
      get({ host: '127.0.0.1', port, path, localAddress, headers, agent: false }),
      'response',
    )
    return response.resume().statusCode
  }
  await until(() => send('127.0.0.1', {}, '/ready').catch(() => false))
  return send
}

describeWith(NGINX, 'behind nginx', () => {
  conformance(TRUSTING, {
    async 'set up as the guide says, each client has one budget, whatever it sends'(site) {
      site.trust(1)
      site.route('GET /', site.limit({ limit: 1, window: '1m' }))
      const send = await behindNginx(site, SETTING)
      const forged = { 'x-forwarded-for': '203.0.113.7' }
      expect([await send(STRANGER), await send(STRANGER, forged), await send(OFFICE)]).toEqual([200, 429, 200])
    },

    async 'a client cannot pose as one that is allowed'(site) {
      site.protect([{ kind: 'access', resource: '/', allow: [OFFICE] }], { proxies: 1 })
      site.route('GET /')
      const send = await behindNginx(site, SETTING)
      expect([await send(OFFICE), await send(STRANGER, { 'x-forwarded-for': OFFICE })]).toEqual([200, 403])
    },

    async 'without the setting there is no header, and a warning'(site) {
      site.route('GET /', site.limit({ limit: 1, window: '1m', proxies: 1 }))
      const send = await behindNginx(site, '')
      expect(await send(OFFICE)).toBe(200)
      expect(site.warnings).toEqual([expect.stringContaining('WARN_SPILLWAY_NO_FORWARDED_HEADER')])
    },
  })
})
