// `@spillway/core/store`: what a store or a rule source is built from. See docs/extending.md.
export { Charge } from './algorithms/charge'
export { type CreditResult, KEPT_PERIODS, MAX_CREDIT_IDS, MAX_NOTICES, PENDING_CREDIT_MS } from './algorithms/period'
export { PeriodCall } from './algorithms/period-call'
export { ALGORITHMS } from './algorithms/quota'
export { EPSILON } from './algorithms/rounding'
export { CLOCK_FIELD, field } from './config/fields'
export { type Fields, parseOptions } from './config/options'
export { addRowNames, type NamedRow, type ReadRow, RowSet } from './stores/rows/row-set'
export type { RowWrite } from './stores/rows/stored-row'
export type {
  Backend,
  Batch,
  Change,
  Client,
  ClientState,
  Credit,
  LeaseChange,
  Operation,
  Presence,
  Row,
  RowCharge,
  Take,
} from './stores/shared/backend'
export { PRESENCE_MS } from './stores/shared/instance-registry'
export { RequestQueue } from './stores/shared/request-queue'
export { isLeased } from './stores/shared/shared-charge'
export { SHARED_STORE_FIELDS, sharedStore, type SharedStoreOptions } from './stores/shared/shared-options'
export { Unanswered } from './stores/shared/unanswered'
export { type Cancel, systemClock, TICKS_PER_MS } from './time/clock'
export { toMs } from './time/duration'
