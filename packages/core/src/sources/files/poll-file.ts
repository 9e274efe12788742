import { stat } from 'node:fs/promises'
import { inRootContext } from '../../time/clock'

const POLL_MS = 100
/** How many more polls must find a changed file the same. One that has shrunk is more likely to be half-written. */
const QUIET_POLLS = 2
const QUIET_POLLS_IF_SHORTER = 6

interface FileStamp {
  readonly stamp: string
  readonly size: number
}

async function stampOf(path: string): Promise<FileStamp> {
  try {
    const { ino, size, mtimeMs, ctimeMs } = await stat(path)
    return { stamp: [ino, size, mtimeMs, ctimeMs].join(), size }
  } catch (error) {
    return { stamp: String(error), size: 0 }
  }
}

/** Called when a file has changed and then stopped changing. */
export type StableListener = (isUnchanged: () => Promise<boolean>) => Promise<'done' | 'retry'>

/**
 * Watches a path without keeping the process alive, until the result is called. The listener is also called once at
 * first, for any change that came before the watch.
 *
 * It polls, because change events follow an inode and not a path: they miss a swapped symlink, a replaced folder, and
 * writes to a network or container mount.
 *
 * @param size The file's size when it was last read.
 */
export function pollFile(path: string, size: number, onStable: StableListener): () => void {
  let stopped = false
  let stamp: string | undefined
  let pollsToWait = Infinity

  const poll = async (): Promise<void> => {
    const now = await stampOf(path)
    if (now.stamp !== stamp) {
      stamp = now.stamp
      pollsToWait = now.size < size ? QUIET_POLLS_IF_SHORTER : QUIET_POLLS
    } else if (--pollsToWait === 0 && !stopped) {
      const outcome = await onStable(async () => (await stampOf(path)).stamp === now.stamp)
      if (outcome === 'retry') pollsToWait = QUIET_POLLS_IF_SHORTER
      else size = now.size
    }
    if (!stopped) timer.refresh()
  }

  const timer = inRootContext(() => setTimeout(() => void poll(), POLL_MS).unref())
  return () => {
    stopped = true
    clearTimeout(timer)
  }
}
