/** @type {import('@spillway/core').Rule[]} */
export const rules = [
  // One popular product cannot crowd out the others. The one on the front page gets more room.
  {
    name: 'hot-product',
    kind: 'rate',
    resource: 'GET /products/:id',
    by: 'param.id',
    limit: 5,
    window: '1s',
    overrides: { 42: 50 },
  },
  // Orders reach the warehouse evenly spaced. A burst queues for up to a second.
  {
    name: 'order-queue',
    kind: 'rate',
    resource: 'POST /orders',
    algorithm: 'leaky-bucket',
    limit: 5,
    window: '1s',
    maxWait: '1s',
  },
  { name: 'reports', kind: 'concurrency', resource: 'GET /admin/report', limit: 2 },
  { name: 'office-only', kind: 'access', resource: '/admin/*', by: 'ip', allow: ['127.0.0.1', '::1', '10.0.0.0/8'] },
  { name: 'payments', kind: 'breaker', resource: 'payments', maxErrorRatio: 0.5, minCalls: 3, openFor: '10s' },
  { name: 'overload', kind: 'system', maxEventLoopDelay: '200ms', maxConcurrency: 100, exempt: ['GET /health'] },
]
