import { hash } from 'node:crypto'
import type { Quota } from '@spillway/core'
import type { Row } from '@spillway/core/store'

/** The version of the rows. It goes into each rule's digest, so instances with different ones never misread each other. */
const FORMAT = 'v2'
/** Text that cannot be taken for a hash tag or a digest. */
const PLAIN_KEY = /^[\w.:/ -]{0,64}$/
/** With the default prefix, these make a name of 30 characters: the most that Redis keeps in 32 bytes. */
const RULE_DIGITS = 8
const KEY_DIGITS = 13

/** The names of one key of one rule. Its shard is its hash tag. */
export interface RedisRow extends Row {
  /** The key that holds its bans, where that is not its own. */
  readonly banName: string | undefined
  /** Its name in format 1, which is read while there is nothing under `name`. */
  readonly v1Name: string
  /** Whether this process has seen it written, so that `v1Name` need not be sent. */
  written: boolean
}

interface RuleDigests {
  readonly counts: string
  /** Set if its bans are kept apart from its counts. */
  readonly bans: string | undefined
  readonly v1: string
}

/**
 * Names keys: the prefix, a hash tag, a digest of the rule, and the client or its digest. The tag comes from the client
 * alone, so that its stacked limits share a slot. There is none on a single server, or where the prefix has its own.
 */
export class KeySpace {
  private readonly tagged: boolean
  /** A client's stacked limits ask for its digest one after another. */
  private latest: { readonly key: string; readonly digest: Buffer } | undefined
  private readonly digests = new WeakMap<Quota, RuleDigests>()

  constructor(
    private readonly prefix: string,
    isCluster: boolean,
  ) {
    this.tagged = isCluster && !prefix.includes('{')
  }

  /** A key that the store keeps for itself. No rule's digest holds a `$`. */
  own(tag: string, name: string): string {
    return `${this.prefix}v1:${tag}$${name}`
  }

  rowOf(quota: Quota, key: string): RedisRow {
    const { counts, bans, v1 } = this.digestsOf(quota)
    const plain = !quota.secret && PLAIN_KEY.test(key)
    const digest = plain && !this.tagged ? undefined : this.digestOf(key)
    // 256 tags spread well over a Cluster's masters, and are few enough for calls to share a batch.
    const shard = this.tagged ? `{${digest!.toString('hex', 0, 1)}}` : ''
    const client = plain ? `:${key}` : digest!.toString('base64url', 16, 26).slice(0, KEY_DIGITS)
    const start = this.prefix + shard
    return {
      name: start + counts + client,
      shard,
      banName: bans && start + bans + client,
      v1Name: `${this.prefix}v1:${shard}${v1}:${plain ? key : `#${digest!.toString('hex', 0, 16)}`}`,
      // Format 1 had neither units nor periods.
      written: quota.unit !== undefined || quota.algorithm === 'period',
    }
  }

  private digestOf(key: string): Buffer {
    if (this.latest?.key !== key) this.latest = { key, digest: hash('sha256', key, 'buffer') }
    return this.latest.digest
  }

  private digestsOf(quota: Quota): RuleDigests {
    let digests = this.digests.get(quota)
    if (!digests) {
      const digest = (id: string): string => hash('sha256', FORMAT + id, 'base64url').slice(0, RULE_DIGITS)
      const bans = quota.banForMs > 0 && quota.banId !== quota.id ? digest(quota.banId) : undefined
      digests = { counts: digest(quota.id), bans, v1: hash('sha256', quota.id, 'base64url').slice(0, 12) }
      this.digests.set(quota, digests)
    }
    return digests
  }
}
