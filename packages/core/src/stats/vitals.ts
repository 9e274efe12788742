import { loadavg } from 'node:os'
import { cpuQuota } from './cpu-quota'
import type { Vitals } from './snapshot'

/** Measures CPU use from one reading to the next. */
export class CpuMeter {
  private readonly cores = cpuQuota()
  private usage = process.cpuUsage()
  private loop = performance.eventLoopUtilization()
  private readAt = performance.now()

  /** From 0 to 1: the share of the quota in use, or of the one core that JavaScript can use, whichever is higher. */
  read(): number {
    const usage = process.cpuUsage()
    const loop = performance.eventLoopUtilization()
    const now = performance.now()
    const coresUsed = (usage.user + usage.system - this.usage.user - this.usage.system) / 1_000 / (now - this.readAt)
    const mainThread = Math.min(coresUsed, performance.eventLoopUtilization(loop, this.loop).utilization || 0)
    this.usage = usage
    this.loop = loop
    this.readAt = now
    return Math.min(1, Math.max(coresUsed / this.cores, mainThread)) || 0
  }
}

const DELAY_RESOLUTION_MS = 10

/** Watches how hard the process works, without keeping it alive. */
export class VitalsMonitor {
  private readonly cpu = new CpuMeter()
  private readonly delays = process
    .getBuiltinModule('node:perf_hooks')
    .monitorEventLoopDelay({ resolution: DELAY_RESOLUTION_MS })

  constructor() {
    this.delays.enable()
  }

  /** The figures since the last reading. */
  read(): Vitals {
    const eventLoopDelayMs = Math.max(0, this.delays.max / 1e6 - DELAY_RESOLUTION_MS)
    this.delays.reset()
    return { eventLoopDelayMs, cpu: this.cpu.read(), load: loadavg()[0]! }
  }

  close(): void {
    this.delays.disable()
  }
}
