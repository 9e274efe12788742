import type { Quota } from '@spillway/core'
import type { Backend, Batch, Presence } from '@spillway/core/store'
import type { Connection } from '../connection/connection'
import { KeySpace, type RedisRow } from './key-space'
import { BATCH } from './lua/batch-script'
import { SIGN_IN } from './lua/sign-in'
import { SERIAL_DIGITS } from './protocol'
import { ScriptCall } from './script-call'

/** Keeps the registry's two keys in one slot. It is part of the stored format, so it must not change. */
const REGISTRY_TAG = '{roster}'

/** Says what to set, where a service with one endpoint has turned out to be sharded. */
function explain(error: unknown): never {
  if (!String(error).includes('CROSSSLOT')) throw error
  const message = `this Redis is sharded, and its client is not a cluster client. Put a hash tag in the prefix, as in prefix: '{shop}:'`
  throw Object.assign(new Error(message, { cause: error }), { code: 'ERR_SPILLWAY_REDIS_SHARDED' })
}

/** Applies batches with one script. */
export class RedisBackend implements Backend<RedisRow> {
  private readonly keys: KeySpace
  private hasCheckedEviction = false

  constructor(
    readonly client: Connection,
    prefix: string,
  ) {
    this.keys = new KeySpace(prefix, client.isCluster)
  }

  rowOf(quota: Quota, key: string): RedisRow {
    return this.keys.rowOf(quota, key)
  }

  apply(batch: Batch<RedisRow>, progress: () => void): Promise<boolean> {
    return this.run(batch, true, progress)
  }

  /** It names the batch's keys too, so that it fails for as long as the batch would: while their slot moves, for one. */
  cancel(batch: Batch<RedisRow>, progress: () => void): Promise<boolean> {
    return this.run(batch, false, progress)
  }

  async signIn(hasNews: boolean, warn: (message: string) => void): Promise<Presence> {
    const keys = [this.keys.own(REGISTRY_TAG, 'instances'), this.keys.own(REGISTRY_TAG, 'news')]
    const args = [this.client.id, String(hasNews), String(!this.hasCheckedEviction)]
    const [instances, token, policy] = ((await this.client.run(SIGN_IN, keys, args)) as unknown[]).map(String)
    if (policy && !this.hasCheckedEviction) {
      warn(
        `Redis has maxmemory-policy ${policy}, so when it is full it drops counts, bans and rules silently. ` +
          'Set noeviction, or give Spillway a Redis of its own. [WARN_SPILLWAY_REDIS_EVICTS]',
      )
    }
    this.hasCheckedEviction = true
    return { instances: Number(instances), token: token! }
  }

  private run(batch: Batch<RedisRow>, applies: boolean, progress: () => void): Promise<boolean> {
    const call = new ScriptCall(batch, this.keys.own(batch.shard, `${batch.holder}:${batch.lane}`))
    const args = [String(batch.serial).padStart(SERIAL_DIGITS, '0'), String(Math.ceil(batch.keepMs))]
    if (applies) args.push(...call.args)
    return this.client.run(BATCH, call.keys, args, progress).then((reply) => {
      const applied = (reply as unknown[]).length > 0
      if (applied) call.read(reply as unknown[])
      return applied
    }, explain)
  }
}
