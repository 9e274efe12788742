import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { getCACertificates, setDefaultCACertificates } from 'node:tls'
import { NGINX, startNginx } from '../../../test/support/nginx'
import { describeWith } from '../../../test/support/programs'
import { freePort } from '../../../test/support/redis-server'
import { afterTest, apiAt, calls, command, instanceOf, labels, temporaryFolder, TOKEN, until } from './support'

const GUIDE = readFileSync(join(__dirname, '../../../docs/dashboard.md'), 'utf8')
const [, LOCATION] = /```nginx\n(.*?)```/s.exec(GUIDE)

/** Makes a certificate for 127.0.0.1, which this process trusts until the test ends. */
function trustedCertificate() {
  const folder = temporaryFolder()
  const [certificate, key] = ['cert.pem', 'key.pem'].map((name) => join(folder, name))
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1'
  execFileSync('openssl', [...request.split(' '), '-out', certificate, '-keyout', key], { stdio: 'ignore' })
  const before = getCACertificates()
  setDefaultCACertificates([readFileSync(certificate, 'utf8')])
  afterTest(() => setDefaultCACertificates(before))
  return `ssl_certificate ${certificate}; ssl_certificate_key ${key};`
}

describeWith(NGINX, 'behind nginx with TLS, set up as the guide says', () => {
  it('instances report, take rules, and come back when the proxy restarts', async () => {
    const [server, port] = [await command(), await freePort()]
    const config = `server { listen 127.0.0.1:${port} ssl; ${trustedCertificate()} ${LOCATION.replace('7070', server.port)} }`
    let stop = startNginx(config)
    afterTest(() => stop())
    const url = `https://127.0.0.1:${port}/spillway`
    const api = apiAt(url)
    const isUp = () => api.get('apps').then(Boolean, () => false)
    await until(isUp)
    const spillway = await instanceOf({ url }, 'one')

    await api.save([{ name: 'jobs', kind: 'rate', resource: 'job', limit: 2, window: '1h' }])
    await until(() => labels(spillway) === 'jobs')
    await calls(spillway, 5, 'job')
    await until(async () => (await api.get('resources'))[0]?.refused === 3)

    const session = await fetch(`${url}/api/session`, {
      method: 'POST',
      headers: { origin: new URL(url).origin, 'sec-fetch-site': 'same-origin', 'content-type': 'application/json' },
      body: JSON.stringify({ token: TOKEN }),
    })
    expect([session.status, session.headers.get('set-cookie')]).toEqual([200, expect.stringContaining('Secure')])

    await stop()
    await until(async () => (await server.api.get('instances'))[0].health === 'gone')
    await server.api.save([])
    stop = startNginx(config)
    await until(() => labels(spillway) === '')
  }, 60_000)
})
