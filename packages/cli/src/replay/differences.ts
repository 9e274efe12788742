import { AddressReader } from '@spillway/core/internal'
import type { LoggedRequest } from '../logs/logged-request'
import { ClientTally } from './client-tally'
import { LogAdapter } from './log-adapter'
import type { Answer, ServerOptions } from './replay-server'
import type { Comparison, Difference } from './report'

function differenceOf(tally: ClientTally): Difference {
  const { total: requests, clients, isApproximate } = tally
  return { requests, clients, approximate: isApproximate || undefined, topClients: tally.top() }
}

/** Counts the requests that two rule files answer differently. Clients go by address, the one key that all rules share. */
export class Differences {
  private readonly newlyRefused = new ClientTally()
  private readonly newlyAdmitted = new ClientTally()
  private readonly addresses: AddressReader

  constructor({ proxies, ipv6Prefix, warn }: Omit<ServerOptions, 'applies'>) {
    this.addresses = new AddressReader(proxies as number | undefined, ipv6Prefix as number | undefined, warn)
  }

  add(request: LoggedRequest, before: Answer | Promise<Answer>, after: Answer | Promise<Answer>): void {
    if (typeof before !== 'string') return void before.then((answer) => this.add(request, answer, after))
    if (typeof after !== 'string') return void after.then((answer) => this.add(request, before, answer))
    if ((before === 'admitted') === (after === 'admitted')) return
    const { key } = this.addresses.read(new LogAdapter(request))
    ;(after === 'admitted' ? this.newlyAdmitted : this.newlyRefused).add(key)
  }

  report(): Pick<Comparison, 'newlyRefused' | 'newlyAdmitted'> {
    return { newlyRefused: differenceOf(this.newlyRefused), newlyAdmitted: differenceOf(this.newlyAdmitted) }
  }
}
