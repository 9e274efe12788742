import { pipeline, Readable } from 'node:stream'
import { createGunzip } from 'node:zlib'

/** In characters. */
export const MAX_LINE_LENGTH = 2 ** 20

/** No text starts with it. */
const GZIP_FIRST_BYTE = 0x1f
const ANY_LINE_BREAK = /\r\n?|\n/

/** The text in some bytes, which may be gzip. They are counted as they come, before they are unpacked. */
async function textIn(input: Readable, onBytes: (count: number) => void): Promise<AsyncIterable<string>> {
  const chunks = input.iterator() as AsyncIterableIterator<Buffer>
  const first = await chunks.next()
  const head = first.done ? Buffer.of() : first.value
  async function* whole(): AsyncGenerator<Buffer> {
    onBytes(head.length)
    yield head
    for await (const chunk of chunks) {
      onBytes(chunk.length)
      yield chunk
    }
  }
  const bytes = Readable.from(whole(), { objectMode: false })
  if (head[0] !== GZIP_FIRST_BYTE) return bytes.setEncoding('utf8')
  // An error reaches whoever reads the last stream.
  return pipeline(bytes, createGunzip({ chunkSize: 2 ** 16 }), () => undefined).setEncoding('utf8')
}

/**
 * The lines of a stream, some at a time. One that is longer than `MAX_LINE_LENGTH` is cut, and is still longer than that.
 * `node:readline` would hold all of such a line, and would end a line of JSON at a U+2028 in a header.
 */
export async function* linesIn(input: Readable, onBytes: (count: number) => void): AsyncGenerator<string[]> {
  let rest = ''
  let endedInReturn = false
  for await (const chunk of await textIn(input, onBytes)) {
    const lines = chunk.split(chunk.includes('\r') ? ANY_LINE_BREAK : '\n')
    if (endedInReturn && chunk.startsWith('\n')) lines.shift()
    endedInReturn = chunk.endsWith('\r')
    lines[0] = rest.length > MAX_LINE_LENGTH ? rest : rest + lines[0]
    rest = lines.pop()!
    yield lines
  }
  yield [rest]
}
