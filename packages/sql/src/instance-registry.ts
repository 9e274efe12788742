import { randomBytes } from 'node:crypto'
import { type Presence, PRESENCE_MS, type ReadRow, type RowWrite, systemClock } from '@spillway/core/store'
import type { Database } from './database'
import { REGISTRY_NAME } from './row-names'

/** An instance that signs in more often than this only reads. */
const RENEW_MS = PRESENCE_MS / 4

interface RegistryRow {
  readonly token: string
  /** By instance: when it last signed in. */
  readonly seen: Readonly<Record<string, number>>
}

/** An id that is unique among instances. */
export function randomId(): string {
  return randomBytes(9).toString('base64url')
}

/** Signs an instance in, in the one row that lists them all. */
export async function signIn(database: Database, instance: string, hasNews: boolean): Promise<Presence> {
  let presence: Presence | undefined
  const run = (read: ReadRow, time: number): RowWrite[] => {
    const stored = read(REGISTRY_NAME)
    const before = stored && (JSON.parse(stored.toString()) as RegistryRow)
    const present = Object.entries(before?.seen ?? {}).filter(([, at]) => Math.abs(time - at) < PRESENCE_MS)
    const seen = Object.fromEntries([...present, [instance, Math.floor(time)]])
    const token = before && !hasNews ? before.token : randomId()
    presence = { instances: Object.keys(seen).length, token }
    if (!hasNews && Math.abs(time - (before?.seen[instance] ?? 0)) < RENEW_MS) return []
    const bytes = Buffer.from(JSON.stringify({ token, seen }))
    return [{ name: REGISTRY_NAME, bytes, expiresAt: Math.ceil(time + PRESENCE_MS) }]
  }
  const giveUpAt = systemClock.now() + RENEW_MS
  const isWanted = (): boolean => systemClock.now() < giveUpAt
  if (await database.transact({ names: new Set([REGISTRY_NAME]), run, isWanted, progress: () => undefined }))
    return presence!
  throw new Error(`${database.name} was too busy to register this instance`)
}
