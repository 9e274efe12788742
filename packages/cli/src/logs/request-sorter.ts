import { BlockStore } from './block-store'
import type { LoggedRequest } from './logged-request'
import { mergeRuns, overlapOf, type Run } from './merge-runs'
import { pack } from './request-block'

/** A block ends at this many requests, or this many characters. */
const BLOCK_REQUESTS = 4_096
const BLOCK_TEXT_LENGTH = 2 ** 19
/** The most runs that are merged at once, with a block of each in memory. */
const MAX_OPEN_RUNS = 128

/** Cuts requests into blocks, each of which is a sorted run. */
class RunWriter {
  private readonly runs: Run[] = []
  private requests: LoggedRequest[] = []
  private textLength = 0

  constructor(private readonly store: BlockStore) {}

  add(request: LoggedRequest): void {
    const { target, address, forwardedFor, details } = request
    this.textLength += target.length + address.length + forwardedFor.length + details.length
    if (this.requests.push(request) === BLOCK_REQUESTS || this.textLength >= BLOCK_TEXT_LENGTH) this.endBlock()
  }

  end(): Run[] {
    if (this.requests.length > 0) this.endBlock()
    return this.runs
  }

  private endBlock(): void {
    const requests = this.requests.sort((one, other) =>
      one.timeMs < other.timeMs ? -1 : one.timeMs > other.timeMs ? 1 : 0,
    )
    this.runs.push({
      firstMs: requests[0]!.timeMs,
      lastMs: requests.at(-1)!.timeMs,
      blocks: [this.store.put(pack(requests))],
    })
    this.requests = []
    this.textLength = 0
  }
}

/**
 * An external merge sort by time, in which requests of one time keep their order. So files may come in any order, and
 * lines may be late by any amount, while only a small part of a log is in memory.
 */
export class RequestSorter {
  private readonly store = new BlockStore()
  private readonly writer = new RunWriter(this.store)
  private runs: readonly Run[] | undefined

  add(request: LoggedRequest): void {
    this.writer.add(request)
  }

  /** All the requests, some at a time. It can be called again, but nothing can be added afterwards. */
  batches(): Generator<LoggedRequest[]> {
    return mergeRuns((this.runs ??= this.reduce(this.writer.end())))
  }

  close(): void {
    this.store.close()
  }

  /** In a log that is nearly in order, few runs overlap. Otherwise neighbours are merged until that is so. */
  private reduce(runs: readonly Run[]): readonly Run[] {
    if (overlapOf(runs) <= MAX_OPEN_RUNS) return runs
    const merged: Run[] = []
    for (let start = 0; start < runs.length; start += MAX_OPEN_RUNS) {
      const writer = new RunWriter(this.store)
      for (const batch of mergeRuns(runs.slice(start, start + MAX_OPEN_RUNS)))
        for (const request of batch) writer.add(request)
      const parts = writer.end()
      merged.push({
        firstMs: parts[0]!.firstMs,
        lastMs: parts.at(-1)!.lastMs,
        blocks: parts.flatMap(({ blocks }) => blocks),
      })
    }
    return this.reduce(merged)
  }
}
