/** Where one kind of JSON log has each field. The first path that a line has is used. */
export interface JsonLayout {
  readonly paths: Readonly<Record<string, readonly string[]>>
  readonly durationUnitMs: number
  /** @param name In lower case. */
  headerPaths(name: string): readonly string[]
}

/** pino-http, and Fastify's own log. */
export const PINO: JsonLayout = {
  paths: {
    time: ['time'],
    ip: ['req.remoteAddress'],
    method: ['req.method'],
    url: ['req.url'],
    status: ['res.statusCode'],
    duration: ['responseTime'],
  },
  durationUnitMs: 1,
  headerPaths: (name) => [`req.headers.${name}`],
}

export const CADDY: JsonLayout = {
  paths: {
    time: ['ts'],
    ip: ['request.remote_ip', 'request.remote_addr'],
    method: ['request.method'],
    url: ['request.uri'],
    status: ['status'],
    duration: ['duration'],
  },
  durationUnitMs: 1_000,
  // As Go writes them: X-Api-Key.
  headerPaths: (name) => [`request.headers.${name.replace(/(?<=^|-)[a-z]/g, (letter) => letter.toUpperCase())}`],
}

/** nginx has no layout of its own. These are the names of its variables, and the short names that people give them. */
export const NGINX: JsonLayout = {
  paths: {
    time: ['msec', 'time_iso8601', 'time_local', 'time', 'timestamp', '@timestamp'],
    ip: ['remote_addr', 'remote_ip', 'client_ip', 'ip'],
    request: ['request'],
    method: ['request_method', 'method'],
    url: ['request_uri', 'url', 'uri', 'path'],
    status: ['status'],
    duration: ['request_time'],
  },
  durationUnitMs: 1_000,
  headerPaths: (name) => [`http_${name.replaceAll('-', '_')}`, name.replaceAll('-', '_')],
}
