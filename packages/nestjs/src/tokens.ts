// This package can be loaded twice, as CommonJS and as an ES module, so its tokens and keys are registered symbols.

/** The token of the module's options. */
export const OPTIONS = Symbol.for('spillway.options')

/** The token of an app's `FlowControl`. */
export const FLOW_CONTROL = Symbol.for('spillway.flowControl')

/** The property by which each instance of a decorated class knows its app. */
export const BINDING = Symbol.for('spillway.binding')

/**
 * The token of an app's `Resources`. Nest prints its name when the module is missing. It is a class, because that is all
 * that the usual function for `useMocker` mocks.
 */
export const RESOURCES = ((globalThis as { [BINDING]?: new () => object })[BINDING] ??= Object.defineProperty(
  class {},
  'name',
  {
    value: 'SpillwayModule.forRoot(), which @RateLimit and @SentinelResource need',
  },
))

/** True on the module's own providers. A mock of one, in a test that has no module, applies no limits. */
export const IS_REAL = Symbol.for('spillway.isReal')
