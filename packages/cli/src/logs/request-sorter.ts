import { Heap } from '@spillway/core/internal'
import { BlockFile } from './block-file'
import type { LoggedRequest } from './logged-request'
import { type RequestBlock, RequestBuffer, requestsIn } from './request-block'

const BATCH_SIZE = 1_024

/** A stretch of the input, sorted. */
interface Run {
  readonly startsAtMs: number
  readonly blocks: readonly (() => RequestBlock)[]
}

/** A place in a run. It holds one block, and none until the run's first request is due. */
class Cursor {
  heapIndex = -1
  /** Of the next request, or Infinity at the end. */
  timeMs: number
  private requests: readonly LoggedRequest[] = []
  private nextRow = 0
  private nextBlock = 0

  constructor(
    private readonly run: Run,
    readonly order: number,
  ) {
    this.timeMs = run.startsAtMs
  }

  take(): LoggedRequest {
    if (this.nextBlock === 0) this.load()
    const request = this.requests[this.nextRow++]!
    if (this.nextRow === this.requests.length) this.load()
    this.timeMs = this.requests[this.nextRow]?.timeMs ?? Infinity
    return request
  }

  private load(): void {
    const block = this.run.blocks[this.nextBlock++]?.()
    this.requests = block ? requestsIn(block) : []
    this.nextRow = 0
  }
}

function precedes(one: Cursor, other: Cursor): boolean {
  return one.timeMs < other.timeMs || (one.timeMs === other.timeMs && one.order < other.order)
}

/**
 * An external merge sort by time, in which requests of one time keep their order. So files may come in any order, and
 * lines may be late by any amount, while only a small part of a log is in memory.
 */
export class RequestSorter {
  private readonly buffer = new RequestBuffer()
  private readonly file = new BlockFile()
  private readonly runs: Run[] = []

  add(request: LoggedRequest): void {
    this.buffer.add(request)
    if (this.buffer.isFull) this.endRun((block) => this.file.write(block))
  }

  /** All the requests, some at a time. It can be called again. */
  *batches(): Generator<LoggedRequest[]> {
    // The last run stays in memory, so a short log needs no file.
    this.endRun((block) => () => block)
    const cursors = new Heap(precedes)
    this.runs.forEach((run, order) => cursors.place(new Cursor(run, order)))
    while (cursors.first) {
      const batch: LoggedRequest[] = []
      for (
        let cursor: Cursor | undefined = cursors.first;
        cursor && batch.length < BATCH_SIZE;
        cursor = cursors.first
      ) {
        batch.push(cursor.take())
        if (cursor.timeMs === Infinity) cursors.remove(cursor)
        else cursors.place(cursor)
      }
      yield batch
    }
  }

  close(): void {
    this.file.close()
  }

  private endRun(keep: (block: RequestBlock) => () => RequestBlock): void {
    const blocks = this.buffer.drain()
    if (blocks[0]) this.runs.push({ startsAtMs: blocks[0].times[0]!, blocks: blocks.map(keep) })
  }
}
