import type { Spillway } from '@spillway/core'
import {
  type Framework,
  type KeyControls,
  limitHandler,
  parseOptions,
  PROTECT_FIELDS,
  protectHandler,
  type Reads,
  type RequestHandler,
} from '@spillway/core/adapter'
import { REQUEST_FIELDS, type Sources } from './options'
import type { WebAdapter } from './web-adapter'

/** A handler, and the options by which its requests are read. */
export interface WebHandler {
  readonly handler: RequestHandler
  readonly sources: Sources
}

/** Throws a `ConfigError` if rules read what no request is going to have. */
type Check = (reads: Reads, sources: Sources) => void

function build<T extends { readonly handler: RequestHandler }>(
  options: object,
  check: Check | undefined,
  make: (framework: Framework) => T,
): T & WebHandler {
  const { address, user, maxBody, proxies } = (options ?? {}) as Sources
  const fields = { ...REQUEST_FIELDS, proxies: PROTECT_FIELDS.proxies! }
  const sources = parseOptions('options', fields, { address, user, maxBody, proxies })
  const made = make({
    fields: REQUEST_FIELDS,
    check: check && ((reads) => check(reads, sources)),
    load(adapter, reads) {
      check?.(reads, sources)
      return (adapter as WebAdapter).load(reads, made.handler.warnOnce)
    },
  })
  return { ...made, sources }
}

/** The handler behind `rateLimit`. */
export function webLimitHandler(options: object, check?: Check): WebHandler & { readonly controls: KeyControls } {
  return build(options, check, (framework) => limitHandler(options as never, framework))
}

/** The handler behind `protect`. */
export function webProtectHandler(spillway: Spillway, options: object, check?: Check): WebHandler {
  return build(options, check, (framework) => ({ handler: protectHandler(spillway, options, framework) }))
}
