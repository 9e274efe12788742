import type { Charge } from './charge'
import { KeyTable } from './key-table'
import type { Quota } from './quota'
import { EXPIRES_AT, ROW, rowOf } from './row-page'
import { hostFor, type TableHost } from './table-host'

const BEGAN_AT = 1

/** The banned keys of some rules. They have tables of their own, so that no flood of new keys can evict a ban. */
export class Bans {
  private readonly tables = new Map<string, KeyTable>()

  constructor(private readonly host: TableHost) {}

  leftMs(charge: Charge, now: number): number {
    return Math.max(0, this.read(charge, now, EXPIRES_AT) - now)
  }

  /** Whether a key's ban began before this instant. One that did not may be lengthened by the rest of its decision. */
  beganBefore(charge: Charge, now: number): boolean {
    return this.leftMs(charge, now) > 0 && this.read(charge, now, BEGAN_AT) < now
  }

  add({ quota, key }: Charge, now: number, forMs: number = quota.banForMs): void {
    const { banId, maxKeys } = quota
    let table = this.tables.get(banId)
    if (!table)
      this.tables.set(banId, (table = new KeyTable(hostFor(this.host, quota), () => this.tables.delete(banId))))
    const number = table.find(key, now) || table.add(key, now, maxKeys)
    const { values } = table.pageOf(number)
    const at = rowOf(number) * ROW
    values[at + EXPIRES_AT] = Math.max(values[at + EXPIRES_AT]!, now + forMs)
    values[at + BEGAN_AT] = now
    // So that it never gives way to the keys of another table.
    table.setPressure(table.pageOf(number), rowOf(number), 1)
  }

  lift({ banId }: Quota, key: string): void {
    this.tables.get(banId)?.remove(key)
  }

  close(): void {
    for (const table of this.tables.values()) table.clear()
    this.tables.clear()
  }

  private read({ quota, key }: Charge, now: number, field: number): number {
    const table = this.tables.get(quota.banId)
    if (!table) return 0
    const number = table.find(key, now)
    return table.pageOf(number).values[rowOf(number) * ROW + field]!
  }
}
