import type { Readable, Writable } from 'node:stream'
import { SingleBar } from 'cli-progress'
import { printable } from './printable'

/** The streams of a process. */
export interface Streams {
  readonly stdin: Readable & { readonly isTTY?: boolean }
  readonly stdout: Writable
  readonly stderr: Writable & { readonly isTTY?: boolean }
}

/** How far some work has come. */
export interface Progress {
  readonly add: (amount: number) => void
  readonly stop: () => void
}

function write(stream: Writable, text: string): void {
  stream.write(`${text.split('\n').map(printable).join('\n')}\n`)
}

/** All that a command reads and writes. No control character gets through but the line break. */
export class Terminal {
  constructor(private readonly streams: Streams) {}

  get stdin(): Streams['stdin'] {
    return this.streams.stdin
  }

  /** Writes a result. */
  print(text: string): void {
    write(this.streams.stdout, text)
  }

  /** Writes what must stay out of a result that is piped. */
  warn(text: string): void {
    write(this.streams.stderr, text)
  }

  /**
   * Shows a bar, if there is a terminal to show it on.
   * @param total NaN for bytes from a pipe.
   */
  progress(label: string, total: number): Progress {
    const bar = new SingleBar({
      stream: this.streams.stderr,
      format:
        total > 0
          ? `${label} [{bar}] {percentage}%`
          : (_options, { value }) => `${label} ${Math.round(value / 1e6)} MB`,
      barsize: 30,
      clearOnComplete: true,
      // Otherwise it turns the terminal's wrapping off, and an interrupt would leave it so.
      linewrap: true,
    })
    bar.start(total > 0 ? total : Infinity, 0)
    return { add: (amount) => bar.increment(amount), stop: () => bar.stop() }
  }
}
