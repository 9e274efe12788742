import { levenshtein } from './libraries'

/** What other limiters call our options: ours, and anything more that there is to say. */
const PEER_NAMES = new Map<string, readonly [ours: string, advice?: string]>([
  ['windowMs', ['window', `with a unit, as in window: '1m'`]],
  ['ttl', ['window', `with a unit, as in window: '1m'`]],
  ['duration', ['window', `with a unit, as in window: '1m'`]],
  ['timeWindow', ['window', `with a unit, as in window: '1m'`]],
  ['max', ['limit']],
  ['points', ['limit']],
  ['keyGenerator', ['by']],
  ['getTracker', ['by']],
  ['generateKey', ['by']],
  ['key', ['by']],
  ['id', ['by']],
  ['keyPrefix', ['name']],
  ['namespace', ['name']],
  ['identifier', ['name']],
  ['blockDuration', ['banFor', `with a unit, as in banFor: '15m'`]],
  ['skipSuccessfulRequests', ['count', `as in count: 'failures'`]],
  ['skipFailedRequests', ['count', `as in count: 'successes'`]],
  ['requestWasSuccessful', ['failed', 'which answers the opposite question']],
  ['execEvenly', ['algorithm', `as in algorithm: 'leaky-bucket'`]],
  ['handler', ['onBlocked']],
  ['message', ['onBlocked']],
  ['errorMessage', ['onBlocked']],
  ['statusCode', ['onBlocked']],
  ['standardHeaders', ['headers', `as in headers: 'draft-10'`]],
  ['legacyHeaders', ['headers', `as in headers: 'legacy'`]],
  ['disableHeader', ['headers', 'as in headers: false']],
  ['skipIf', ['skip']],
  ['whitelist', ['skip']],
  ['ipv6Subnet', ['ipv6Prefix']],
  ['throttlers', ['limits']],
  ['storage', ['store']],
  ['storeClient', ['store', 'as in store: redisStore(client)']],
  ['db', ['store', 'as in store: redisStore(client)']],
  ['driver', ['store', 'or nothing, to count in memory']],
])

/** The likely fix for a name that is not among the known ones. */
export function suggestName(name: string, known: readonly string[]): string {
  const [ours, advice] = PEER_NAMES.get(name) ?? []
  if (ours && known.includes(ours)) return advice ? `Use ${ours}, ${advice}.` : `Use ${ours}.`
  const typed = name.slice(0, 64).toLowerCase()
  const lowerCased = known.map((candidate) => candidate.toLowerCase())
  const { closest, distance } = levenshtein()
  const nearest = closest(typed, lowerCased)
  return distance(typed, nearest) <= Math.max(2, nearest.length / 4)
    ? `Did you mean ${known[lowerCased.indexOf(nearest)]}?`
    : `Use one of ${known.join(', ')}.`
}
