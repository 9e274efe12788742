import { setTimeout as sleep } from 'node:timers/promises'

/** How long the traffic lasts. */
export const MINUTES = 30

const pick = (items) => items[Math.floor(Math.random() * items.length)]
const times = (count, act) => Promise.all(Array.from({ length: count }, act))
/** Addresses that are set aside for documentation. */
const anyone = () => `${pick(['192.0.2', '198.51.100'])}.${1 + Math.floor(Math.random() * 250)}`

/** Each actor does its thing, waits for the outcome, and rests for about `restMs`. So the load is bounded. */
function actors(request, spillway) {
  const work = (resource, timeMs, options) =>
    spillway.run(resource, () => sleep(timeMs * (0.5 + Math.random())), { ...options, onBlocked() {} })
  const asPartner = (partner, path) => request(anyone(), path, undefined, { 'x-partner': partner })
  const tide = () => 3 + Math.round(2 * Math.sin(Date.now() / 9_000) + Math.random())

  return [
    // Customers, who are admitted.
    {
      restMs: 200,
      act: () => times(tide(), () => request(anyone(), pick(['/products', '/products/42', '/products/42']))),
    },
    // Rate, by client: a scraper.
    { restMs: 220, act: () => request('203.0.113.7', '/products') },
    // Rate, by parameter: everyone wants the kettle.
    { restMs: 450, act: () => times(tide(), () => request(anyone(), '/products/1')) },
    // Rate, with a ban: a password guesser.
    { restMs: 800, act: () => request('203.0.113.66', '/login', { user: 'demo', password: 'letmein' }) },
    // Breaker: orders go on while the payment provider is down.
    { restMs: 400, act: () => request(anyone(), '/orders', { product: 2 }) },
    // Leaky bucket: a rush of orders, of which some queue and some are refused.
    { restMs: 25_000, act: () => times(10, () => request(anyone(), '/orders', { product: 42 })) },
    // Concurrency: the office asks for four reports at once.
    { restMs: 25_000, act: () => times(4, () => request('10.0.0.5', '/admin/report')) },
    // Access: a stranger asks for one.
    { restMs: 3_000, act: () => request('203.0.113.99', '/admin/report') },
    // System: more messages arrive at once than the process should take on.
    { restMs: 90_000, act: () => times(115, () => work('webhook', 10, { inbound: true })) },
    // Plans: one partner on the free plan soon uses up its month.
    { restMs: 300, act: () => asPartner('hobby-site', '/partners/prices') },
    { restMs: 500, act: () => asPartner(pick(['price-checker', 'marketplace']), '/partners/prices') },
    // Fair shares: two partners want more exports than there is room for, and a small one still gets its own.
    ...['price-checker', 'marketplace'].flatMap((partner) =>
      Array(7).fill({ restMs: 100, act: () => asPartner(partner, '/partners/export') }),
    ),
    { restMs: 1_000, act: () => asPartner('corner-shop', '/partners/export') },
    // Other services, which name themselves.
    { restMs: 20, act: () => work('inventory', 60, { caller: pick(['storefront', 'storefront', 'warehouse']) }) },
  ]
}

/** Sends traffic to the shop at `url`, until its time is up or the result is called. */
export function startTraffic(url, spillway) {
  let stopped = false
  const stop = () => void (stopped = true)
  setTimeout(stop, MINUTES * 60_000).unref()

  // The shop trusts a proxy on this machine, so one process can play many clients.
  async function request(client, path, body, headers) {
    const response = await fetch(url + path, {
      method: body ? 'POST' : 'GET',
      headers: { 'x-forwarded-for': client, 'content-type': 'application/json', ...headers },
      body: JSON.stringify(body),
    })
    await response.arrayBuffer()
  }

  async function play({ restMs, act }) {
    await sleep(Math.random() * Math.min(restMs, 3_000), undefined, { ref: false })
    while (!stopped) {
      await act().catch((error) => stopped || console.error(`A request failed: ${error.cause ?? error}`))
      await sleep(restMs * (0.75 + Math.random() / 2), undefined, { ref: false })
    }
  }

  for (const actor of actors(request, spillway)) play(actor)
  return stop
}
