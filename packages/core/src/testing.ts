// `@spillway/core/testing`: the suites that every store and every adapter must pass. See docs/extending.md.
export type * from './suites/adapter-driver'
export { adapterSuite } from './suites/adapter-suite'
export { type MakeStore, storeSuite, type TestCase } from './suites/store-suite'
