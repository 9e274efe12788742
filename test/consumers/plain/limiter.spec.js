// A user's own jest suite, in CommonJS and with no configuration.
const { ManualClock } = require('@spillway/core')
const { rateLimit } = require('@spillway/express')
const express = require('express')
const request = require('supertest')

test('a client is let in again after the window', async () => {
  const clock = new ManualClock()
  const app = express().use(rateLimit({ limit: 1, window: '1h', clock }), (_req, res) => res.end())
  expect((await request(app).get('/')).status).toBe(200)
  expect((await request(app).get('/')).status).toBe(429)
  await clock.advance('1h')
  expect((await request(app).get('/')).status).toBe(200)
})
