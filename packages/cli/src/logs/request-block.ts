import { detach } from '@spillway/core/internal'
import type { LoggedRequest } from './logged-request'

// Requests are held as rows of typed arrays, with each different text once. As objects they would take five times the
// memory, and most of the time would go to the garbage collector.

/** For each row: its time and its duration. */
const TIMES = 2
/** For each row: its status, and then the numbers of its method, target, address, forwarded addresses and details. */
const CODES = 6

/** Some requests, in the order of their times. It is plain data, which can be written to a file. */
export interface RequestBlock {
  readonly times: Float64Array
  readonly codes: Uint32Array
  readonly texts: readonly string[]
}

/** The requests of a block. */
export function requestsIn({ times, codes, texts }: RequestBlock): LoggedRequest[] {
  const requests: LoggedRequest[] = []
  for (let time = 0, code = 0; time < times.length; time += TIMES, code += CODES) {
    requests.push({
      timeMs: times[time]!,
      durationMs: times[time + 1]!,
      status: codes[code]!,
      method: texts[codes[code + 1]!]!,
      target: texts[codes[code + 2]!]!,
      address: texts[codes[code + 3]!]!,
      forwardedFor: texts[codes[code + 4]!]!,
      details: texts[codes[code + 5]!]!,
    })
  }
  return requests
}

const MAX_ROWS = 2 ** 17
const MAX_TEXT_LENGTH = 2 ** 24
const BLOCK_ROWS = 2 ** 11

/** Takes requests in any order until it is full, and gives them back as sorted blocks. */
export class RequestBuffer {
  private readonly times = new Float64Array(MAX_ROWS * TIMES)
  private readonly codes = new Uint32Array(MAX_ROWS * CODES)
  private readonly numbers = new Map<string, number>()
  private texts = ['']
  private textLength = 0
  private rows = 0

  get isFull(): boolean {
    return this.rows === MAX_ROWS || this.textLength >= MAX_TEXT_LENGTH
  }

  add(request: LoggedRequest): void {
    const { times, codes } = this
    const time = this.rows * TIMES
    const code = this.rows++ * CODES
    times[time] = request.timeMs
    times[time + 1] = request.durationMs
    codes[code] = request.status
    codes[code + 1] = this.numberOf(request.method)
    codes[code + 2] = this.numberOf(request.target)
    codes[code + 3] = this.numberOf(request.address)
    codes[code + 4] = this.numberOf(request.forwardedFor)
    codes[code + 5] = this.numberOf(request.details)
  }

  /** Empties it. Requests of one time keep their order. */
  drain(): RequestBlock[] {
    const { times } = this
    const order: number[] = []
    for (let row = 0; row < this.rows; row++) order.push(row)
    order.sort((one, other) => times[one * TIMES]! - times[other * TIMES]!)
    const blocks: RequestBlock[] = []
    const renumbered = new Uint32Array(this.texts.length)
    for (let start = 0; start < order.length; start += BLOCK_ROWS)
      blocks.push(this.blockOf(order.slice(start, start + BLOCK_ROWS), renumbered.fill(0)))
    this.numbers.clear()
    this.texts = ['']
    this.rows = this.textLength = 0
    return blocks
  }

  private numberOf(text: string): number {
    if (text === '') return 0
    let number = this.numbers.get(text)
    if (number === undefined) {
      const own = detach(text)
      this.numbers.set(own, (number = this.texts.push(own) - 1))
      this.textLength += own.length
    }
    return number
  }

  /** A block has only the texts that it uses, so that it can be read by itself. */
  private blockOf(rows: readonly number[], renumbered: Uint32Array): RequestBlock {
    const times = new Float64Array(rows.length * TIMES)
    const codes = new Uint32Array(rows.length * CODES)
    const texts = ['']
    for (let place = 0; place < rows.length; place++) {
      const row = rows[place]!
      for (let i = 0; i < TIMES; i++) times[place * TIMES + i] = this.times[row * TIMES + i]!
      codes[place * CODES] = this.codes[row * CODES]!
      for (let i = 1; i < CODES; i++) {
        const number = this.codes[row * CODES + i]!
        if (number > 0) codes[place * CODES + i] = renumbered[number] ||= texts.push(this.texts[number]!) - 1
      }
    }
    return { times, codes, texts }
  }
}
