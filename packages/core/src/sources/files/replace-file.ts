import { access, constants, type FileHandle, open, realpath, rename, rm, stat } from 'node:fs/promises'
import { dirname } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'

const RETRY_MS = 20
/** A lock is held for one write to disk. One this old was left by a process that died. */
const STALE_MS = 10_000

interface ReplaceOptions {
  /** Runs while no other writer can get in. To leave the file as it is, reject. */
  readonly confirm?: () => Promise<void>
  /** Default the old file's. */
  readonly mode?: number
}

function unless<T>(code: string, fallback: T): (error: NodeJS.ErrnoException) => T {
  return (error) => {
    if (error.code !== code) throw error
    return fallback
  }
}

async function lock(path: string, mode: number | undefined): Promise<FileHandle> {
  for (;;) {
    const handle = await open(path, 'wx', mode).catch(unless('EEXIST', undefined))
    if (handle) return handle
    const held = await stat(path).catch(unless('ENOENT', undefined))
    if (held && Math.abs(Date.now() - held.mtimeMs) > STALE_MS) await rm(path, { force: true })
    else await sleep(RETRY_MS)
  }
}

/**
 * Replaces a file's content in one step, through any symlink, and keeps its permissions. As in Git, the new content is
 * written to `<file>.lock`, which only one process can create, and renamed into place. If the disk is full, it rejects
 * and the old file stays whole.
 */
export async function replaceFile(path: string, text: string, { confirm, mode }: ReplaceOptions): Promise<void> {
  const target = await realpath(path).catch(unless('ENOENT', path))
  const old = await stat(target).catch(unless('ENOENT', undefined))
  const lockPath = `${target}.lock`
  const handle = await lock(lockPath, mode ?? old?.mode)
  try {
    try {
      await handle.writeFile(text)
      if (old) {
        // Only root may give a file away.
        await handle.chown(old.uid, old.gid).catch(unless('EPERM', undefined))
        await handle.chmod(mode ?? old.mode)
      }
      await handle.sync()
    } finally {
      await handle.close()
    }
    await confirm?.()
    await rename(lockPath, target)
  } catch (error) {
    await rm(lockPath, { force: true })
    throw error
  }
}

/** The permissions count too, which `access` waives for root. */
async function isWritable(path: string): Promise<boolean> {
  try {
    await access(path, constants.W_OK)
    return ((await stat(path)).mode & 0o222) !== 0
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOENT'
  }
}

/** Why a file cannot be replaced, or is not meant to be. */
export async function whyNotReplaceable(path: string): Promise<string | undefined> {
  const target = await realpath(path).catch(unless('ENOENT', path))
  if ((await isWritable(target)) && (await isWritable(dirname(target)))) return undefined
  return 'this process may not write to it, or to its folder. If it comes from a ConfigMap, change that.'
}
