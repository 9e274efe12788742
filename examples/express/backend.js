const PRODUCTS = new Map([
  ['1', { name: 'Kettle', price: 30 }],
  ['2', { name: 'Teapot', price: 18 }],
  ['42', { name: 'Towel', price: 12 }],
])

/** Stands in for a database and a payment provider. The provider is down for the last 20 seconds of every minute. */
export function createBackend(clock) {
  const startedAt = clock.now()
  const sales = { orders: 0, revenue: 0 }
  return {
    products: () => Array.from(PRODUCTS, ([id, product]) => ({ id, ...product })),
    product: (id) => PRODUCTS.get(id),
    checkPassword: (user, password) => user === 'demo' && password === 'demo',

    async charge({ price }) {
      if ((clock.now() - startedAt) % 60_000 >= 40_000) throw new Error('The payment provider is down')
      sales.orders++
      sales.revenue += price
      return 'paid'
    },

    /** Takes a second. */
    report: () => new Promise((resolve) => clock.schedule(1_000, () => resolve(sales))),
  }
}
