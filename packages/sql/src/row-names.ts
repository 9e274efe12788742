import { hash } from 'node:crypto'
import type { Quota } from '@spillway/core'
import type { NamedRow } from '@spillway/core/store'

/** Text that any database can hold, and that sorts there as it does here. */
const PLAIN_KEY = /^[ -~]{0,64}$/
const RULE_DIGITS = 10
const KEY_DIGITS = 22

/** No rule's digest holds a `$`. */
export const REGISTRY_NAME = '$instances'

/** The row in which a store notes its transactions. */
export function journalName(holder: string): string {
  return `$journal:${holder}`
}

const digests = new WeakMap<Quota, { readonly counts: string; readonly bans: string | undefined }>()

function digest(text: string, digits: number): string {
  return hash('sha256', text, 'base64url').slice(0, digits)
}

/** Names a key's rows: a digest of the rule, and the client or, if that may be a secret, its digest. */
export function rowOf(quota: Quota, key: string): NamedRow {
  let rule = digests.get(quota)
  if (!rule) {
    const bans = quota.banForMs > 0 && quota.banId !== quota.id ? digest(quota.banId, RULE_DIGITS) : undefined
    digests.set(quota, (rule = { counts: digest(quota.id, RULE_DIGITS), bans }))
  }
  const client = !quota.secret && PLAIN_KEY.test(key) ? `:${key}` : `#${digest(key, KEY_DIGITS)}`
  return { name: rule.counts + client, shard: '', banName: rule.bans && rule.bans + client }
}
