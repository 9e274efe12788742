/** The bytes of a body, or undefined as soon as there are more than `maxBytes`. */
export async function readBody(
  chunks: AsyncIterable<Uint8Array>,
  maxBytes: number,
): Promise<Buffer<ArrayBuffer> | undefined> {
  const taken: Uint8Array[] = []
  let size = 0
  for await (const chunk of chunks) {
    size += chunk.length
    if (size > maxBytes) return undefined
    taken.push(chunk)
  }
  return Buffer.concat(taken)
}
