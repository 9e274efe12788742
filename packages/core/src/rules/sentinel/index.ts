export { fromSentinel, type SentinelRules } from './from-sentinel'
