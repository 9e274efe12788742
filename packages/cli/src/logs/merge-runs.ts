import { Heap } from '@spillway/core/internal'
import type { LoggedRequest } from './logged-request'
import { BlockReader, type RequestBlock } from './request-block'

const BATCH_SIZE = 256

/** A stretch of a log, sorted by time. */
export interface Run {
  readonly firstMs: number
  readonly lastMs: number
  /** Each loads one block. */
  readonly blocks: readonly (() => RequestBlock)[]
}

/** A place in a run. It holds one block. */
class Cursor {
  heapIndex = -1
  /** Of the next request, or Infinity at the end. */
  timeMs: number
  private reader: BlockReader | undefined = undefined
  private nextBlock = 0

  constructor(
    private readonly run: Run,
    readonly order: number,
  ) {
    this.timeMs = run.firstMs
  }

  take(): LoggedRequest {
    const request = (this.reader ?? this.load()!).take()
    this.timeMs = this.reader!.nextMs ?? this.load()?.nextMs ?? Infinity
    return request
  }

  private load(): BlockReader | undefined {
    const block = this.run.blocks[this.nextBlock++]?.()
    return (this.reader = block && new BlockReader(block))
  }
}

function precedes(one: Cursor, other: Cursor): boolean {
  return one.timeMs < other.timeMs || (one.timeMs === other.timeMs && one.order < other.order)
}

/** The most runs that a merge would have open at once. */
export function overlapOf(runs: readonly Run[]): number {
  const starts = Float64Array.from(runs, ({ firstMs }) => firstMs).sort()
  const ends = Float64Array.from(runs, ({ lastMs }) => lastMs).sort()
  let most = 0
  let ended = 0
  starts.forEach((startMs, started) => {
    while (ends[ended]! < startMs) ended++
    most = Math.max(most, started + 1 - ended)
  })
  return most
}

/** The requests of some runs by time, some at a time. Of equal times, that of the earlier run comes first. */
export function* mergeRuns(runs: readonly Run[]): Generator<LoggedRequest[]> {
  // A run is opened only when its first request is due. The next one due is last.
  const unopened = runs
    .map((run, order) => new Cursor(run, order))
    .sort((one, other) => (precedes(one, other) ? 1 : -1))
  const open = new Heap(precedes)
  let batch: LoggedRequest[] = []
  for (;;) {
    const due = unopened.at(-1)
    const cursor = due && !(open.first && precedes(open.first, due)) ? unopened.pop() : open.first
    if (!cursor) break
    batch.push(cursor.take())
    if (cursor.timeMs === Infinity) open.remove(cursor)
    else open.place(cursor)
    if (batch.length < BATCH_SIZE) continue
    yield batch
    batch = []
  }
  yield batch
}
