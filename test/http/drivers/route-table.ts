import { unescape } from 'node:querystring'

/** Routes for a server that has no router. Each is `{ method, path, stack }`. */
export class RouteTable extends Array {
  add(route, stack) {
    const [method, path] = route.split(' ')
    this.push({ method, path, stack, pattern: new RegExp(`^${path.replace(/:(\w+)/g, '(?<$1>[^/]+)')}$`) })
  }

  match(method, url) {
    const { pathname } = URL.parse(url, 'http://host') ?? { pathname: url }
    const methods = [method === 'HEAD' ? 'GET' : method, 'ALL']
    const route = this.find((it) => methods.includes(it.method) && it.pattern.test(pathname))
    const params = Object.entries(route?.pattern.exec(pathname).groups ?? {})
    return { route, params: Object.fromEntries(params.map(([name, value]) => [name, unescape(value)])) }
  }
}
