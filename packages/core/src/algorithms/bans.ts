import { banLeftMs, earnBan, extendBan } from './ban'
import type { Charge } from './charge'
import { KeyTable } from './key-table'
import type { Quota } from './quota'
import { rowOf } from './row-page'
import { hostFor, type TableHost } from './table-host'

/** The banned keys of some rules. They have tables of their own, so that no flood of new keys can evict a ban. */
export class Bans {
  private readonly tables = new Map<string, KeyTable>()

  constructor(private readonly host: TableHost) {}

  leftMs({ quota, key }: Charge, now: number): number {
    const table = this.tables.get(quota.banId)
    const number = table?.find(key, now)
    return number ? banLeftMs(table!.valuesOf(number), now) : 0
  }

  earn(charge: Charge, now: number): void {
    earnBan(this.claim(charge, now), charge.quota, now)
  }

  add(charge: Charge, now: number, forMs: number): void {
    extendBan(this.claim(charge, now), now, forMs)
  }

  lift({ banId }: Quota, key: string): void {
    this.tables.get(banId)?.remove(key)
  }

  close(): void {
    for (const table of this.tables.values()) table.clear()
    this.tables.clear()
  }

  private claim({ quota, key }: Charge, now: number): Float64Array {
    const { banId, maxKeys } = quota
    const table = this.tables.get(banId) ?? new KeyTable(hostFor(this.host, quota), () => this.tables.delete(banId))
    const number = table.find(key, now) || table.add(key, now, maxKeys)
    this.tables.set(banId, table)
    // So that it never gives way to the keys of another table.
    table.setPressure(table.pageOf(number), rowOf(number), 1)
    return table.valuesOf(number)
  }
}
