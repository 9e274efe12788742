import { once } from 'node:events'
import { createWriteStream } from 'node:fs'

/** Ten million requests are one day. */
const INTERVAL_MS = 8.64
const START_MS = Date.parse('2027-01-04T00:00:00Z')
const CLIENTS = 200_000
/** Each visitor stays for about this many requests, among this many others. */
const [VISIT_REQUESTS, VISITORS] = [50, 2_000]
const AGENTS = [
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36',
  'Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Mobile/15E148',
  'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0',
]
const PAGES = ['/', '/cart', '/api/session', '/api/offers', '/assets/app.js', '/assets/app.css', '/assets/logo.svg']

/** The same numbers in every run. */
function seeded(state) {
  return () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32
}

/**
 * A shop's traffic. One request in a hundred is a scraper's, one in twenty is logged up to two minutes late, and one in four
 * is for one of 100,000 products, of which some are far more popular than others.
 */
function* requests(count) {
  const random = seeded(1)
  const pick = (size) => Math.floor(random() * size)
  const address = (client) => `10.${client >> 16}.${(client >> 8) & 255}.${client & 255}`
  const visitors = Array.from({ length: VISITORS }, () => pick(CLIENTS))
  for (let i = 0; i < count; i++) {
    if (i % VISIT_REQUESTS === 0) visitors[pick(VISITORS)] = pick(CLIENTS)
    const client = random() < 0.01 ? 0 : visitors[pick(VISITORS)]
    const kind = random()
    const isLogin = kind > 0.99
    let url = isLogin ? '/login' : PAGES[pick(PAGES.length)]
    if (kind < 0.25) url = `/api/products/${Math.floor(100_000 ** random())}`
    else if (kind < 0.3) url = `/api/search?q=${pick(50_000).toString(36)}`
    yield {
      date: new Date(START_MS + Math.floor(i * INTERVAL_MS) - (random() < 0.05 ? pick(120_000) : 0)),
      ip: address(client),
      method: isLogin ? 'POST' : 'GET',
      url,
      status: isLogin && random() < 0.3 ? 401 : 200,
      agent: AGENTS[client % AGENTS.length],
      responseTime: 1 + pick(80),
    }
  }
}

/** How each format writes a request. */
export const FORMATS = {
  combined({ date, ip, method, url, status, agent }) {
    const [, day, month, year, time] = date.toUTCString().split(' ')
    return `${ip} - - [${day}/${month}/${year}:${time} +0000] "${method} ${url} HTTP/1.1" ${status} 5120 "https://shop.example/" "${agent}"`
  },
  pino({ date, ip, method, url, status, agent, responseTime }) {
    const headers = { host: 'shop.example', 'user-agent': agent, accept: '*/*', 'accept-encoding': 'gzip' }
    const req = { id: 1, method, url, headers, remoteAddress: ip, remotePort: 50_000 }
    const res = { statusCode: status, headers: { 'content-length': '5120' } }
    return JSON.stringify({
      level: 30,
      time: +date,
      pid: 1,
      hostname: 'web',
      req,
      res,
      responseTime,
      msg: 'request completed',
    })
  },
}

/** Writes a log of some lines. */
export async function writeAccessLog(path, format, count) {
  const file = createWriteStream(path, { highWaterMark: 2 ** 20 })
  for (const request of requests(count)) if (!file.write(`${format(request)}\n`)) await once(file, 'drain')
  await once(file.end(), 'close')
}
