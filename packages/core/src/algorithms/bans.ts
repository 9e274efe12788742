import { banLeftMs, earnBan, extendBan, setBan } from './ban'
import type { Charge } from './charge'
import { KeyTable } from './key-table'
import type { Quota } from './quota'
import { rowOf } from './row-page'
import { hostFor, type TableHost } from './table-host'

/** The banned keys of some rules. They have tables of their own, so that no flood of new keys can evict a ban. */
export class Bans {
  /** The bans that keys have earned, by `banId`. */
  private readonly earned = new Map<string, KeyTable>()
  /** Those given by hand, by `id`. They hold whether or not a rule has `banFor`. */
  private readonly manual = new Map<string, KeyTable>()

  constructor(private readonly host: TableHost) {}

  /** Whether any key of a quota may have been banned by hand. */
  hasManual({ id }: Quota): boolean {
    return this.manual.size > 0 && this.manual.has(id)
  }

  leftMs(charge: Charge, now: number): number {
    const { quota, key } = charge
    if (quota.banForMs === 0 && this.manual.size === 0) return 0
    const manual = this.hasManual(quota) && this.find(this.manual, quota.id, key, now)
    return Math.max(this.earnedLeftMs(charge, now), manual ? banLeftMs(manual, now) : 0)
  }

  earnedLeftMs({ quota, key }: Charge, now: number): number {
    const ban = quota.banForMs > 0 && this.find(this.earned, quota.banId, key, now)
    return ban ? banLeftMs(ban, now) : 0
  }

  earn({ quota, key }: Charge, now: number): void {
    earnBan(this.claim(this.earned, quota.banId, quota, key, now), quota, now)
  }

  /** Takes over a ban that another store has reported. */
  follow({ quota, key, resetMs }: Charge, now: number): void {
    if (quota.banForMs > 0) extendBan(this.claim(this.earned, quota.banId, quota, key, now), quota, now, resetMs)
    else this.set(quota, key, now, resetMs)
  }

  /** Bans a key by hand. A time of 0 ends its bans, and leaves their number. */
  set(quota: Quota, key: string, now: number, forMs: number): void {
    if (forMs > 0) return setBan(this.claim(this.manual, quota.id, quota, key, now), now, forMs)
    if (this.hasManual(quota)) this.manual.get(quota.id)!.remove(key)
    const earned = quota.banForMs > 0 && this.find(this.earned, quota.banId, key, now)
    if (earned) setBan(earned, now, 0)
  }

  forget({ id, banId }: Quota, key: string): void {
    this.earned.get(banId)?.remove(key)
    this.manual.get(id)?.remove(key)
  }

  close(): void {
    for (const tables of [this.earned, this.manual]) {
      for (const table of tables.values()) table.clear()
      tables.clear()
    }
  }

  private find(tables: Map<string, KeyTable>, id: string, key: string, now: number): Float64Array | undefined {
    const table = tables.get(id)
    const number = table?.find(key, now)
    return number ? table!.valuesOf(number) : undefined
  }

  private claim(tables: Map<string, KeyTable>, id: string, quota: Quota, key: string, now: number): Float64Array {
    const table = tables.get(id) ?? new KeyTable(hostFor(this.host, quota), () => tables.delete(id))
    const number = table.find(key, now) || table.add(key, now, quota.maxKeys)
    tables.set(id, table)
    // So that it never gives way to the keys of another table.
    table.setPressure(table.pageOf(number), rowOf(number), 1)
    return table.valuesOf(number)
  }
}
