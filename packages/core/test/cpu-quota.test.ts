import { cpuQuota } from '../src/stats/cpu-quota'

// A test cannot put itself in a container, so the kernel's files are stood in for.
let mockFiles = {}
jest.mock('node:os', () => ({ availableParallelism: () => 8 }))
jest.mock('node:fs', () => ({
  readFileSync(path) {
    if (path in mockFiles) return mockFiles[path]
    throw new Error('ENOENT')
  },
}))

it.each([
  ['no cgroups', {}, 8],
  ['no limit', { '/proc/self/cgroup': '0::/\n', '/sys/fs/cgroup/cpu.max': 'max 100000\n' }, 8],
  ['half a core', { '/proc/self/cgroup': '0::/\n', '/sys/fs/cgroup/cpu.max': '50000 100000\n' }, 0.5],
  [
    'a tighter limit further up',
    {
      '/proc/self/cgroup': '0::/pod/app\n',
      '/sys/fs/cgroup/pod/app/cpu.max': '400000 100000\n',
      '/sys/fs/cgroup/pod/cpu.max': '150000 100000\n',
    },
    1.5,
  ],
  [
    'cgroups 1',
    { '/sys/fs/cgroup/cpu/cpu.cfs_quota_us': '200000\n', '/sys/fs/cgroup/cpu/cpu.cfs_period_us': '100000\n' },
    2,
  ],
  [
    'cgroups 1 with no limit',
    { '/sys/fs/cgroup/cpu/cpu.cfs_quota_us': '-1\n', '/sys/fs/cgroup/cpu/cpu.cfs_period_us': '100000\n' },
    8,
  ],
])('finds the CPU quota with %s', (_case, files, cores) => {
  mockFiles = files
  expect(cpuQuota()).toBe(cores)
})
