// `@spillway/core/testing`: the suite that every store must pass. See docs/extending.md.
export { type MakeStore, type StoreCase, storeSuite } from './suites/store-suite'
