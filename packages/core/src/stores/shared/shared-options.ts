import { OUTAGE_POLICIES, type OutagePolicy } from '../../algorithms/quota'
import { CLOCK_FIELD, field } from '../../config/fields'
import type { Fields } from '../../config/options'
import { type Clock, systemClock } from '../../time/clock'
import { type Duration, toMs } from '../../time/duration'
import type { Backend } from './backend'
import { SharedStore } from './shared-store'

/** What every shared store takes. */
export interface SharedStoreOptions {
  /** How long a decision waits for the database before it is made without it. On Redis, `'100ms'` by default. */
  readonly timeout?: Duration
  /** Without the database: limit in this process (the default), admit every call, or refuse every call. */
  readonly onOutage?: OutagePolicy
  /** How long a dead instance keeps its slots under a concurrency rule. Default `'10s'`. */
  readonly lease?: Duration
  /** Whether busy keys are served from cost that is taken ahead. Default true. */
  readonly reservations?: boolean
  /** Times what this process counts for itself. Shared counts always go by the database's clock. */
  readonly clock?: Clock
}

/** The fields of `SharedStoreOptions`, for `parseOptions`. */
export const SHARED_STORE_FIELDS: Fields = {
  timeout: field.optional(field.duration()),
  onOutage: field.optional(field.choice(OUTAGE_POLICIES)),
  lease: field.optional(field.duration(100)),
  reservations: field.optional(field.flag()),
  clock: CLOCK_FIELD,
}

/** Makes a store of a backend, and of options that have been checked against `SHARED_STORE_FIELDS`. */
export function sharedStore(backend: Backend, options: SharedStoreOptions): SharedStore {
  const { timeout = '100ms', lease = '10s', onOutage = 'local', reservations = true, clock = systemClock } = options
  return new SharedStore(backend, { timeoutMs: toMs(timeout), leaseMs: toMs(lease), onOutage, reservations, clock })
}
