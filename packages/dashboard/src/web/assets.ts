import { extname } from 'node:path'
import type { PageResponse } from './exchange'

const TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
}

/** The page's own file. */
export const INDEX = '/index.html'

/** A file of the built page. They are all in one module, so that bundlers take them along, and no request names a file on disk. */
export function assetAt(path: string): PageResponse | undefined {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- loaded on first use
  const files = require('../../dist/ui/files.json') as Readonly<Record<string, string>>
  const body = files[path]
  const caching = path === INDEX ? 'no-cache' : 'max-age=31536000, immutable'
  const headers = { 'content-type': TYPES[extname(path)] ?? 'application/octet-stream', 'cache-control': caching }
  return body === undefined ? undefined : { status: 200, headers, body }
}
