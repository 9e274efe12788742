import { randomUUID } from 'node:crypto'
import { appendFileSync, closeSync, openSync, readSync, unlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { deserialize, serialize } from 'node:v8'
import { CommandError } from '../command-error'
import type { RequestBlock } from './request-block'

/** A temporary file of blocks. They may hold keys, so it loses its name at once, and nothing is left after a crash. */
export class BlockFile {
  private descriptor: number | undefined
  private size = 0

  /** Returns a function that reads the block again. */
  write(block: RequestBlock): () => RequestBlock {
    const bytes = serialize(block)
    try {
      appendFileSync((this.descriptor ??= BlockFile.open()), bytes)
    } catch (cause) {
      const advice = 'Set TMPDIR to a folder that has room.'
      throw new CommandError(`A long log is sorted in a temporary file: ${(cause as Error).message}. ${advice}`, {
        cause,
      })
    }
    this.size += bytes.length
    return this.read.bind(this, this.size - bytes.length, bytes.length)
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

  private static open(): number {
    const path = join(tmpdir(), `spillway-${randomUUID()}`)
    const descriptor = openSync(path, 'wx+', 0o600)
    unlinkSync(path)
    return descriptor
  }
}
