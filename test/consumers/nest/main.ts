// Compiled as CommonJS and as an ES module, and run, on each major version of Nest and on each platform.
import assert from 'node:assert/strict'
import { Controller, Get, Module } from '@nestjs/common'
import { NestFactory } from '@nestjs/core'
import { ExpressAdapter as Adapter } from '@nestjs/platform-express'
import { Spillway } from '@spillway/core'
import { RateLimit, SentinelResource, SpillwayModule } from '@spillway/nestjs'

@Controller()
class Shop {
  constructor(readonly spillway: Spillway) {}

  @Get()
  @RateLimit({ limit: 1, window: '1m' })
  @SentinelResource('stock', { fallback: () => 'unknown' })
  stock(): string {
    throw new Error('The warehouse is down')
  }
}

@Module({ imports: [SpillwayModule.forRoot()], controllers: [Shop] })
class App {}

async function main(): Promise<void> {
  const app = await NestFactory.create(App, new Adapter(), { logger: ['error'] })
  await app.listen(0, '127.0.0.1')
  const url = await app.getUrl()
  assert(app.get(Shop).spillway instanceof Spillway)
  assert.equal(await (await fetch(url)).text(), 'unknown')
  assert.equal((await fetch(url)).status, 429)
  await app.close()
}

void main()
