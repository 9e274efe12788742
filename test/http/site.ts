import { Latch, TestSite } from '../../packages/core/src/suites/test-site'

export { from, until } from '../../packages/core/src/suites/test-site'

const sites = []

export async function closeSites() {
  for (const site of sites.splice(0)) await site.close()
}

afterEach(closeSites)

export const latch = () => new Latch()

/** A handler that answers with the status in the query. */
export const echoStatus = { handle: ({ subject }) => Number(subject.query.status ?? 200) }

/** The published suite's site, with the verbs of its app. */
export function createSite(framework) {
  const site = new TestSite(framework)
  sites.push(site)
  return Object.assign(site, { ...site.app, close: site.close, fallsThrough: framework.fallsThrough })
}

/** Runs a table of cases on each framework, with a new site for each case. */
export function conformance(frameworks, cases) {
  for (const framework of frameworks) {
    describe(framework.name, () => {
      for (const [title, run] of Object.entries(cases)) test(title, () => run(createSite(framework), framework))
    })
  }
}

/** The figures of an engine's resources, by name. */
export function figures(spillway) {
  return Object.fromEntries(spillway.snapshot().resources.map((it) => [it.resource, it]))
}
