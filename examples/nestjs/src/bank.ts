import { setTimeout } from 'node:timers/promises'
import { HttpException, HttpStatus, Injectable } from '@nestjs/common'

/** Stands in for a payment provider. The cards `declined` and `outage` show its two ways of failing. */
@Injectable()
export class Bank {
  async charge(card: string): Promise<void> {
    await setTimeout(20)
    if (card === 'declined') throw new HttpException('The card was declined', HttpStatus.PAYMENT_REQUIRED)
    if (card === 'outage') throw new Error('The bank did not answer')
  }
}
