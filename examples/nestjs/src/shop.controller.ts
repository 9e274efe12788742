import { Body, Controller, Get, Post } from '@nestjs/common'
import { RateLimit, SkipRateLimit } from '@spillway/nestjs'
import { PaymentsService, type Receipt } from './payments.service.js'

const PRODUCTS = [
  { name: 'Watering can', price: 18 },
  { name: 'Rain barrel', price: 95 },
]

@Controller()
export class ShopController {
  constructor(private readonly payments: PaymentsService) {}

  @Get('products')
  @RateLimit({ limit: 5, window: '10s', fallback: 'busy' })
  products() {
    return PRODUCTS
  }

  busy() {
    return { message: 'You are browsing quickly. Try again in a moment.' }
  }

  @Post('orders')
  order(@Body('card') card: unknown): Promise<Receipt> {
    return this.payments.charge(String(card))
  }

  @Get('health')
  @SkipRateLimit()
  health() {
    return { status: 'up' }
  }
}
