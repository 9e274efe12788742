import { once } from 'node:events'
import { createServer } from 'node:http'
import * as forExpress from '@spillway/express'
import * as forKoa from '@spillway/koa'
import express from 'express'
import Koa from 'koa'
import request from 'supertest'
import { describeWithRedis, RedisServer } from '../../../test/support/redis-server'
import { CLIENTS, closeAll, closedLater } from './support/clients'
import { patientStore } from './support/stores'

const statusOf = (path) => (path === '/wrong' ? 401 : 200)

/** Each gives the request listener of an app with one limit, which answers /wrong with 401. */
const APPS = {
  Express: (options) =>
    express()
      .use(forExpress.rateLimit(options))
      .use((req, res) => res.sendStatus(statusOf(req.path))),
  Koa: (options) =>
    new Koa()
      .use(forKoa.rateLimit(options))
      .use((ctx) => void (ctx.status = statusOf(ctx.path)))
      .callback(),
}

describeWithRedis('redisStore behind the adapters', () => {
  let server
  beforeEach(async () => (server = await RedisServer.start()))
  afterEach(async () => {
    await closeAll()
    await server.kill()
    jest.restoreAllMocks()
  })

  describe.each(Object.keys(APPS))('%s', (framework) => {
    async function instance(client, limit, storeOptions?) {
      const store = patientStore(CLIENTS[client](server), storeOptions)
      const http = closedLater(createServer(await APPS[framework]({ name: 'api', window: '1h', store, ...limit })))
      await once(http.listen(0, '127.0.0.1'), 'listening')
      return (path = '/') => request(http).get(path)
    }

    it('counts down across instances, and refuses with Retry-After', async () => {
      const [one, other] = [await instance('ioredis', { limit: 2 }), await instance('node-redis', { limit: 2 })]
      await one()
        .expect(200)
        .expect('RateLimit', /^"api";r=1;/)
      await other()
        .expect(200)
        .expect('RateLimit', /^"api";r=0;/)
      await one()
        .expect(429)
        .expect('Retry-After', /^3[56]\d\d$/)
    })

    it('refunds successes, and bans on every instance for failures', async () => {
      const limit = { limit: 2, count: 'failures', banFor: '1d' }
      const [one, other] = [await instance('ioredis', limit), await instance('node-redis', limit)]
      for (let i = 0; i < 5; i++) await one().expect(200)
      for (const status of [401, 401, 429]) await one('/wrong').expect(status)
      await other()
        .expect(429)
        .expect('Retry-After', /^86\d\d\d$/)
    })

    it('goes on limiting when Redis dies', async () => {
      const warn = jest.spyOn(console, 'warn').mockImplementation(() => {})
      const get = await instance('ioredis', { limit: 2 }, { timeout: '400ms' })
      await get().expect(200)
      await server.kill()
      for (const status of [200, 429]) await get().expect(status)
      expect(warn.mock.calls).toEqual([[expect.stringContaining('the store is down')]])
    })
  })
})
