import { Controller, Get } from '@nestjs/common'
import { HealthCheckService, TerminusModule } from '@nestjs/terminus'
import { RateLimit, SpillwayHealthIndicator } from '@spillway/nestjs'
import { describeWithRedis, RedisServer } from '../../../test/support/redis-server'
import { CLIENTS, closeAll } from '../../redis/test/support/clients'
import { patientStore } from '../../redis/test/support/stores'
import { PLATFORMS, serve } from './support/app'

@Controller()
class ShopController {
  @Get('search')
  @RateLimit({ name: 'search', limit: 2, window: '1h' })
  search() {}

  @Get('products')
  products() {}
}

describeWithRedis('Nest apps on one Redis', () => {
  let server
  beforeEach(async () => (server = await RedisServer.start()))
  afterEach(async () => {
    await closeAll()
    await server.kill()
  })

  const instance = (platform, client, storeOptions?) => {
    const store = patientStore(CLIENTS[client](server), storeOptions)
    const rateLimit = { name: 'api', limit: 4, window: '1h' }
    return serve(platform, { controllers: [ShopController], options: { store, rateLimit } })
  }

  it('share the limits of the module and of a method, charged all or none', async () => {
    const [one, other] = [await instance('express', 'ioredis'), await instance('fastify', 'node-redis')]
    expect(await one.statuses('/search')).toEqual([200])
    expect(await other.statuses('/search', '/search', '/products')).toEqual([200, 429, 200])
    expect(await one.statuses('/products', '/products')).toEqual([200, 429])
  })

  it('tell terminus of an outage, though no request has met it', async () => {
    const store = patientStore(CLIENTS.ioredis(server), { timeout: '400ms' })
    const { app } = await serve('express', { imports: [TerminusModule.forRoot({ logger: false })], options: { store } })
    const check = () => app.get(HealthCheckService).check([() => app.get(SpillwayHealthIndicator).pingCheck('limits')])
    expect(await check()).toMatchObject({ status: 'ok', info: { limits: { status: 'up' } } })
    await server.kill()
    await expect(check()).rejects.toMatchObject({ response: { error: { limits: { status: 'down' } } } })
  })

  it.each(PLATFORMS)('go on limiting when Redis dies, on %s', async (platform) => {
    const { statuses, spillway } = await instance(platform, 'ioredis', { timeout: '400ms' })
    expect(await statuses('/search')).toEqual([200])
    await server.kill()
    expect(await statuses('/search', '/search')).toEqual([200, 429])
    expect(spillway.snapshot().store).toBe('down')
  })
})
