import { Injectable } from '@nestjs/common'
import { SentinelResource } from '@spillway/nestjs'
import { Bank } from './bank.js'

export interface Receipt {
  readonly payment: 'paid' | 'invoiced'
}

@Injectable()
export class PaymentsService {
  constructor(private readonly bank: Bank) {}

  // A declined card is a 402, so it reaches the customer and does not count against the bank.
  @SentinelResource('payments', {
    fallback: 'invoice',
    rules: [{ kind: 'breaker', maxErrorRatio: 0.5, minCalls: 3, window: '1m', openFor: '30s' }],
  })
  async charge(card: string): Promise<Receipt> {
    await this.bank.charge(card)
    return { payment: 'paid' }
  }

  invoice(): Receipt {
    return { payment: 'invoiced' }
  }
}
