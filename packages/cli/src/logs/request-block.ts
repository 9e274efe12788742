import { METHODS } from 'node:http'
import type { LoggedRequest } from './logged-request'

/** For each request: its status, its method, and the lengths of its four texts. */
const CODES = 6
const METHOD_CODES = new Map(METHODS.map((method, code) => [method, code]))

/** Some requests, packed so that they are quick to write to a file and to read again. */
export interface RequestBlock {
  /** For each request: its time and its duration. */
  readonly times: Float64Array
  readonly codes: Uint32Array
  /** The texts of all the requests, one after another. */
  readonly text: string
}

export function pack(requests: readonly LoggedRequest[]): RequestBlock {
  const times = new Float64Array(requests.length * 2)
  const codes = new Uint32Array(requests.length * CODES)
  let text = ''
  let time = 0
  let code = 0
  for (const { timeMs, durationMs, status, method, target, address, forwardedFor, details } of requests) {
    times[time++] = timeMs
    times[time++] = durationMs
    codes[code++] = status
    codes[code++] = METHOD_CODES.get(method)!
    codes[code++] = target.length
    codes[code++] = address.length
    codes[code++] = forwardedFor.length
    codes[code++] = details.length
    text += target
    text += address
    text += forwardedFor
    text += details
  }
  return { times, codes, text }
}

/** Gives the requests of a block, one at a time, so that they are collected in the young generation. */
export class BlockReader {
  private time = 0
  private code = 0
  private position = 0

  constructor(private readonly block: RequestBlock) {}

  /** The time of the next request. Undefined at the end. */
  get nextMs(): number | undefined {
    const { times } = this.block
    return this.time < times.length ? times[this.time] : undefined
  }

  take(): LoggedRequest {
    const { times, codes } = this.block
    return {
      timeMs: times[this.time++]!,
      durationMs: times[this.time++]!,
      status: codes[this.code++]!,
      method: METHODS[codes[this.code++]!]!,
      target: this.takeText(),
      address: this.takeText(),
      forwardedFor: this.takeText(),
      details: this.takeText(),
    }
  }

  private takeText(): string {
    const length = this.block.codes[this.code++]!
    return length === 0 ? '' : this.block.text.slice(this.position, (this.position += length))
  }
}
