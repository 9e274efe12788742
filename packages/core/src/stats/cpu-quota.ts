import { readFileSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { posix } from 'node:path'

const CGROUPS = '/sys/fs/cgroup'

function read(path: string): string {
  try {
    return readFileSync(path, 'utf8')
  } catch {
    // Not Linux, or another version of cgroups.
    return ''
  }
}

/** `cpu.max` of this process's cgroup and of each above it, as pairs of quota and period. */
function unifiedLimits(): string[][] {
  const limits: string[][] = []
  let path = /^0::(\/.*)$/m.exec(read('/proc/self/cgroup'))?.[1] ?? '/'
  for (; ; path = posix.dirname(path)) {
    limits.push(read(posix.join(CGROUPS, path, 'cpu.max')).split(' '))
    if (path === '/') return limits
  }
}

/** The cores that this process may use. `availableParallelism` alone misses a container's quota, or rounds it. */
export function cpuQuota(): number {
  const version1 = [read(`${CGROUPS}/cpu/cpu.cfs_quota_us`), read(`${CGROUPS}/cpu/cpu.cfs_period_us`)]
  // No limit reads as `max` or -1.
  const quotas = [...unifiedLimits(), version1].map(([quota, period]) => Number(quota) / Number(period))
  return Math.min(availableParallelism(), ...quotas.filter((cores) => cores > 0))
}
