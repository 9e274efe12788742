// Express and Koa read a target that has a scheme, a fragment or white space with `url.parse`, which escapes some
// characters, turns backslashes round and takes `//a@b` for a host. Each mount then cuts the raw target by the length of
// the parsed prefix and parses the rest again, so `/api//a@b/login#` reaches the handler of `/api/login`.

const READ_AS_URL = /^[^/]|[#\s]/
const ORIGIN = String.raw`[a-z]+://(?:[\w.-]+|\[[\da-f:.]+\])(?::\d*)?`
const PATH = String.raw`(?:/[^/?#\s"'<>\\^\x60{|}]+)*/?`
const READ_ONE_WAY = new RegExp(String.raw`^(?:\*$|(?:${ORIGIN})?${PATH}(?:[?#]|$))`, 'i')

/** Throws a 400, in the shape that frameworks know, if the path of a target would change under a mounted router. */
export function assertOnePath(target: string): void {
  if (!READ_AS_URL.test(target) || READ_ONE_WAY.test(target)) return
  const error = new URIError('The request target is ambiguous')
  throw Object.assign(error, { code: 'ERR_SPILLWAY_AMBIGUOUS_TARGET', status: 400, statusCode: 400, expose: true })
}
