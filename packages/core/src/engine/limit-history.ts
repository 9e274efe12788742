import { BoundedCache } from '../algorithms/bounded-cache'
import { ConfigError } from '../config/config-error'
import { spanOf } from '../rules/identity'
import type { LabelledLimit } from '../rules/limits'

const MAX_CLIENTS = 50_000
const MAX_WINDOWS = 32

/** What a `limits` function has given each client lately. */
export class LimitHistory {
  private readonly latest = new BoundedCache<readonly LabelledLimit[]>(MAX_CLIENTS)
  /** Only for the clients whose limits have changed. */
  private readonly windows = new BoundedCache<ReadonlySet<string | undefined>>(MAX_CLIENTS)

  /** Whether a client that it does not know has never been counted here. */
  get complete(): boolean {
    return !this.latest.overflowed
  }

  latestOf(key: string): readonly LabelledLimit[] | undefined {
    return this.latest.get(key)
  }

  /** Throws if the client's window keeps changing. Each window has its own count, so it would never be limited. */
  note(key: string, limits: readonly LabelledLimit[]): void {
    const previous = this.latest.get(key)
    if (previous === limits) return
    if (previous) {
      const given = [...previous, ...limits].map(({ rule }) => spanOf(rule))
      const windows = new Set([...(this.windows.get(key) ?? []), ...given])
      if (windows.size > MAX_WINDOWS) throw tooManyWindows()
      this.windows.set(key, windows)
    }
    this.latest.set(key, limits)
  }
}

function tooManyWindows(): ConfigError {
  const message =
    `it has given one client more than ${MAX_WINDOWS} different windows. Each window has a count of its own, so a ` +
    `window that keeps changing limits nothing. Return a fixed one, such as '1d'.`
  return new ConfigError('rate limit options', [{ code: 'ERR_SPILLWAY_TOO_LARGE', path: ['limits()'], message }])
}
