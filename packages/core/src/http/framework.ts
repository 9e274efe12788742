import type { Fields } from '../config/options'
import type { Reads } from '../rules/reads'
import type { RequestAdapter } from './request-adapter'

/** What an adapter may tell of its framework when it makes a handler. */
export interface Framework {
  /** Matches a stack trace that runs through the framework's dispatch of a request. */
  readonly requestFrames?: RegExp
  /** Options of the adapter's own, which are checked with the others. */
  readonly fields?: Fields
  /** Throws a `ConfigError` if its requests lack a part that rules count by. Such rules are then refused. */
  check?(reads: Reads): void
  /**
   * For requests whose parts must be awaited: gets those that a decision is about to read. Returns nothing once they are
   * all there, and is called until it does.
   */
  load?(adapter: RequestAdapter, reads: Reads): Promise<unknown> | undefined
}
