import { detach, pathIn, RoutePath } from '@spillway/core/internal'
import type { AccessLog } from '../logs/access-log'
import type { LoggedRequest } from '../logs/logged-request'

const MAX_SAMPLE = 100_000
/** Sampling by its multiples is even, and cannot line up with a repeating pattern in the traffic. */
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2
/** Past this many segments, the rest of a path is a wildcard. */
const MAX_DEPTH = 8
/** A position in a path is a parameter if it has this many different words, */
const MANY_WORDS = 50
/** or this many, of which most are rare. */
const SEVERAL_WORDS = 10
const RARE_REQUESTS = 2
/** Even there, a word with this share of the requests is a route of its own, as in `/users/me`. */
const COMMON_SHARE = 0.2

/** A number, a date or a UUID; a long token with a digit; a key such as `sk_live_…`; an e-mail address. */
const IDENTIFIER =
  /^(?:\d[\d.-]*|(?=.*\d)[\da-f-]{8,}|(?=.*\d)[\w=-]{16,}|[a-z]+_(?:live|test)_\w+|[^@]+@[^@]+|.{40,})$/i
const STATIC_FILE = /\.(?:css|m?js|map|png|jpe?g|gif|svg|ico|webp|avif|woff2?|ttf|otf|eot)$/i
/** These statuses mean that the app has no such route, as when a scanner probes it. */
const NO_ROUTE = [404, 405]

interface Path {
  readonly method: string
  readonly segments: readonly string[]
}

/** A route such as `GET /users/:id`, and how many of the sampled requests it has. */
export interface Template {
  readonly resource: string
  readonly requests: number
}

function pathOf({ method, target, status }: LoggedRequest): Path | undefined {
  const path = detach(pathIn(target))
  if (NO_ROUTE.includes(status) || method === 'OPTIONS' || STATIC_FILE.test(path)) return undefined
  const segments = new RoutePath(method, path, false).segments.map((segment) => segment.toLowerCase())
  return { method: method === 'HEAD' ? 'GET' : method, segments }
}

function samplePaths(log: AccessLog): Path[] {
  const share = MAX_SAMPLE / log.contents.requests
  const paths: Path[] = []
  let count = 0
  for (const batch of log.batches()) {
    for (const request of batch) {
      const path = (count++ * GOLDEN_RATIO) % 1 < share && pathOf(request)
      if (path) paths.push(path)
    }
  }
  return paths
}

/** A segment in which nothing reads as the syntax of a route. */
function literal(segment: string): string {
  return encodeURIComponent(segment.toWellFormed()).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)
}

function parameterAfter(prefix: readonly string[]): string {
  const earlier = prefix.filter((segment) => segment.startsWith(':')).length
  return earlier === 0 ? ':id' : `:id${earlier + 1}`
}

/** Groups paths by their next segment. Those that have a parameter there are under `undefined`. */
function branchesOf(paths: readonly Path[], depth: number): Map<string | undefined, Path[]> {
  const bySegment = Map.groupBy(paths, ({ segments }) => segments[depth]!)
  const words = new Map(bySegment.entries().filter(([segment]) => !IDENTIFIER.test(segment)))
  const rare = [...words.values()].filter(({ length }) => length <= RARE_REQUESTS).length
  // The first segment names the parts of a site, however many there are.
  const varies = depth > 0 && (words.size >= MANY_WORDS || (words.size >= SEVERAL_WORDS && rare > words.size / 2))
  const least = varies ? paths.length * COMMON_SHARE : 1
  return Map.groupBy(paths, ({ segments }) =>
    (words.get(segments[depth]!)?.length ?? 0) >= least ? segments[depth] : undefined,
  )
}

function* templatesUnder(prefix: readonly string[], paths: readonly Path[]): Generator<Template, void> {
  const depth = prefix.length
  const { ended = [], longer = [] } = Object.groupBy(paths, ({ segments }) =>
    segments.length > depth && depth <= MAX_DEPTH ? 'longer' : 'ended',
  )
  for (const [method, { length }] of Map.groupBy(ended, (path) => path.method))
    yield { resource: `${method} /${prefix.join('/')}`, requests: length }
  if (depth === MAX_DEPTH) return yield* templatesUnder([...prefix, '*'], longer)
  for (const [word, branch] of branchesOf(longer, depth))
    yield* templatesUnder([...prefix, word === undefined ? parameterAfter(prefix) : literal(word)], branch)
}

/** The routes that the paths of a log seem to belong to, busiest first. Static files are left out. */
export function routeTemplatesOf(log: AccessLog): Template[] {
  return [...templatesUnder([], samplePaths(log))].sort((one, other) => other.requests - one.requests)
}
