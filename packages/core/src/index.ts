// For applications.
export type { Decision } from './algorithms/charge'
export type { Cost } from './algorithms/cost'
export type { AlgorithmName, OutagePolicy } from './algorithms/quota'
export type { SpillwayOptions } from './engine/engine-options'
export type { EnterOptions, Entry } from './engine/entry'
export type { BlockedEvent, RulesEvent, SpillwayEvents } from './engine/events'
export type { Explanation, Finding } from './engine/explain'
export type { CreditOptions, LookUpOptions, Standing } from './engine/key-admin'
export { createLimiter } from './engine/limiter'
export type { Limiter, LimiterDecision, LimiterOptions } from './engine/limiter-types'
export type { KeyValue } from './engine/look-up'
export type { Logger } from './engine/reporter'
export type { Attempt } from './engine/outbound/attempt'
export type { AttemptOptions, RetryOptions } from './engine/outbound/attempt-options'
export { TimeoutError } from './engine/outbound/timeout-error'
export type { FetchOptions } from './engine/outbound/wrap-fetch'
export type { RunOptions } from './engine/run-options'
export { Spillway } from './engine/spillway'
export { ConfigError, type ConfigErrorCode, type ConfigIssue } from './config/config-error'
export type { HeaderFunction, HeaderStyle, ShownLimit } from './http/header-styles'
export { fileSource, loadRules } from './sources/files'
export type { QuotaEvent } from './rules/compile'
export { parseRules } from './rules/validate'
export { fromSentinel, type SentinelRules } from './sources/sentinel'
export type { RuleInForce } from './rules/public-rule'
export type {
  AccessRule,
  AnyLimit,
  BreakerRule,
  By,
  ConcurrencyLimit,
  ConcurrencyRule,
  Limit,
  RateRule,
  Resource,
  Rule,
  RuleKind,
  SystemRule,
} from './rules/rule'
export { type Block, BlockedError, type BlockedLimit } from './slots/block'
export type { BreakerEvent, BreakerSetting } from './slots/breaker/breaker-slot'
export type { Histogram } from './stats/histogram'
export type * from './stats/snapshot'
export type { Calendar, Period } from './time/calendar'
export type { Clock } from './time/clock'
export type { Duration } from './time/duration'
export { ManualClock } from './time/manual-clock'

// For slots, stores and rule sources of your own.
export type { Charge, ChargeMode } from './algorithms/charge'
export type { Quota } from './algorithms/quota'
export type { ActiveRule } from './rules/compile'
export {
  type RuleListener,
  type RuleRevision,
  type RuleSet,
  type RuleSource,
  type Unwatch,
  VersionConflictError,
  type WritableRuleSource,
  type WriteOptions,
} from './rules/rule-source'
export type { Call, Objection, Outcome } from './slots/call'
export type { Scope, Slot, Step, Verdict } from './slots/slot'
export { MemoryStore } from './stores/memory-store'
export type { Store, StoreEvent } from './stores/store'
