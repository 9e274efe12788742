import { readdir, readFile } from 'node:fs/promises'
import { extname, join } from 'node:path'
import type { Outcome } from './exchange'

const FOLDER = join(__dirname, '..', '..', 'dist', 'ui')
const TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
}

/** The built page, by path. It is read whole, so no request ever names a file on disk. */
export async function loadAssets(): Promise<Map<string, Outcome>> {
  const load = async (path: string, file: string, caching: string): Promise<[string, Outcome]> => {
    const headers = { 'content-type': TYPES[extname(file)] ?? 'application/octet-stream', 'cache-control': caching }
    return [path, { status: 200, headers, body: await readFile(join(FOLDER, file)) }]
  }
  const hashed = (await readdir(join(FOLDER, 'assets'))).map((name) =>
    load(`/assets/${name}`, join('assets', name), 'max-age=31536000, immutable'),
  )
  return new Map(await Promise.all([load('/', 'index.html', 'no-cache'), ...hashed]))
}
