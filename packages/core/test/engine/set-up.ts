import { ManualClock, Spillway } from '@spillway/core'

/** An engine on a manual clock, with its log lines kept, and short ways to make calls. */
export function setUp(rules, options = {}) {
  const clock = options.clock ?? new ManualClock()
  const warnings = []
  const errors = []
  const logger = { warn: (line) => warnings.push(line), error: (line) => errors.push(line) }
  const spillway = new Spillway({ rules, clock, logger, ...options })

  /** Makes a call that need not wait, and leaves it in flight. */
  const enter = (resource, callOptions?) => {
    const entry = spillway.enter(resource, callOptions)
    if (entry instanceof Promise) throw new Error(`The call to ${resource} had to wait`)
    return entry
  }

  /** Makes a call that ends at once, and tells whether it was admitted. */
  const passes = (resource, callOptions?, error?) => {
    const entry = enter(resource, callOptions)
    entry.exit(error)
    return !entry.blocked
  }

  return {
    spillway,
    clock,
    warnings,
    errors,
    enter,
    passes,
    fail: (resource, callOptions?) => passes(resource, callOptions, new Error('failed')),
    /** How many of some calls, made one after another, are admitted. */
    admitted: (calls, resource, callOptions?) =>
      Array.from({ length: calls }, () => passes(resource, callOptions)).filter(Boolean).length,
    figures: (resource) => spillway.snapshot().resources.find((figures) => figures.resource === resource),
    /** Gathers the events of one name from now on. */
    heard: (name) => {
      const events = []
      spillway.on(name, (event) => events.push(event))
      return events
    },
    /** Starts a call that may wait. The result gains `entry` or `error`, and `atMs`, once it is decided. */
    begin: (resource, callOptions?) => {
      const call = {}
      Promise.resolve(spillway.enter(resource, callOptions)).then(
        (entry) => Object.assign(call, { entry, atMs: clock.now() }),
        (error) => Object.assign(call, { error, atMs: clock.now() }),
      )
      return call
    },
  }
}

/** The facts of a request, as an adapter would give them. */
export function requestWith({ ip, headers = {}, query = {}, cookies = {}, body, user } = {}) {
  return {
    subject: { headers, body, user },
    address: () => ip && { full: ip, key: ip, standing: 'known' },
    header: (name) => headers[name],
    query: (name) => query[name],
    cookie: (name) => cookies[name],
    param: () => undefined,
    body: () => body,
    user: () => user,
    signal: () => undefined,
  }
}

/** The error that a function throws. */
export function thrownBy(fn) {
  try {
    fn()
  } catch (error) {
    return error
  }
  throw new Error('Nothing was thrown')
}
