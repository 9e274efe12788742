import { randomUUID } from 'node:crypto'
import { appendFileSync, closeSync, openSync, readSync, unlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { deserialize, serialize } from 'node:v8'
import { CommandError } from '../command-error'
import type { RequestBlock } from './request-block'

const MAX_BYTES_IN_MEMORY = 2 ** 23

/** Blocks may hold keys, so the file is unlinked at once. Nothing is left of it, even after a crash. */
function openTemporaryFile(): number {
  const path = join(tmpdir(), `spillway-${randomUUID()}`)
  const descriptor = openSync(path, 'wx+', 0o600)
  unlinkSync(path)
  return descriptor
}

function loaderOf(bytes: Buffer): () => RequestBlock {
  return () => deserialize(bytes) as RequestBlock
}

/** Keeps the first blocks in memory, and the rest in a temporary file. */
export class BlockStore {
  private bytesInMemory = 0
  private bytesInFile = 0
  private descriptor: number | undefined

  /** Returns a function that loads the block again. */
  put(block: RequestBlock): () => RequestBlock {
    const bytes = serialize(block)
    if (this.bytesInMemory < MAX_BYTES_IN_MEMORY) {
      this.bytesInMemory += bytes.length
      return loaderOf(bytes)
    }
    try {
      appendFileSync((this.descriptor ??= openTemporaryFile()), bytes)
    } catch (cause) {
      const trouble = `A long log is sorted in a temporary file, which failed: ${(cause as Error).message}.`
      throw new CommandError(`${trouble} Set TMPDIR to a folder that has room.`, { cause })
    }
    this.bytesInFile += bytes.length
    return this.read.bind(this, this.bytesInFile - bytes.length, bytes.length)
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor)
    this.descriptor = undefined
  }

  private read(position: number, length: number): RequestBlock {
    const bytes = Buffer.allocUnsafe(length)
    readSync(this.descriptor!, bytes, { position })
    return deserialize(bytes) as RequestBlock
  }
}
