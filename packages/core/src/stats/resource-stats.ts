import { detach } from '../algorithms/detach'
import { FilteredMap } from '../algorithms/filtered-map'
import type { ResourceFigures } from './snapshot'
import { TimeSeries } from './time-series'

/** Stands for all resources, callers or entrances past the bounds. */
export const OVERFLOW = '(other)'

const MAX_RESOURCES = 2_000
/** Callers and entrances: over all resources, and of one kind for one resource. */
const MAX_BRANCHES = 4_000
const MAX_BRANCHES_EACH = 200
const MAX_NAME_LENGTH = 200

/** A name cut to the length that figures and logs keep. */
export function shortName(name: string): string {
  return name.length > MAX_NAME_LENGTH ? detach(`${name.slice(0, MAX_NAME_LENGTH)}…`) : name
}

/** A resource's series, with those of its callers and entrances. */
export class ResourceSeries extends TimeSeries {
  inbound = false
  /** The series of a call that has no caller and no entrance. */
  readonly alone: readonly TimeSeries[] = [this]
  readonly callers = new FilteredMap<TimeSeries>()
  readonly entrances = new FilteredMap<TimeSeries>()

  constructor(readonly name: string) {
    super()
  }
}

/** The series of all resources, in bounded memory. When it is full, idle series make room for new ones. */
export class ResourceStats {
  private readonly resources = new Map<string, ResourceSeries>()
  private branches = 0
  private prunedAt = -Infinity
  /** Those that the latest pruning found idle, oldest last. Each keeps its totals until its room is needed. */
  private idle: ResourceSeries[] = []
  /** The series that was last found, which the next call is likely to want too. */
  private latest: ResourceSeries | undefined = undefined

  /** The series that a resource already has. */
  find(resource: string): ResourceSeries | undefined {
    return this.latest?.name === resource ? this.latest : (this.latest = this.resources.get(resource))
  }

  /** @param named Whether a rule names the resource, which then has its own series however many there are. */
  open(resource: string, now: number, named: boolean): ResourceSeries {
    let name = shortName(resource)
    if (!named && this.resources.size >= MAX_RESOURCES && !this.resources.has(name)) {
      this.makeRoom(now)
      if (this.resources.size >= MAX_RESOURCES) name = OVERFLOW
    }
    let series = this.resources.get(name)
    if (!series) this.resources.set(name, (series = new ResourceSeries(name)))
    return series
  }

  /** The series of one of a resource's callers or entrances. */
  branch(branches: FilteredMap<TimeSeries>, fullName: string, now: number): TimeSeries {
    let name = shortName(fullName)
    let series = branches.get(name)
    if (series) return series
    const isFull = (): boolean => this.branches >= MAX_BRANCHES || branches.size >= MAX_BRANCHES_EACH
    if (isFull()) this.prune(now)
    if (isFull()) {
      if (!branches.isFiltered) branches.rebuildFilter()
      series = branches.get((name = OVERFLOW))
    }
    if (!series) {
      branches.set(name, (series = new TimeSeries()))
      this.branches++
    }
    return series
  }

  figures(now: number, seconds: number): ResourceFigures[] {
    return Array.from(this.resources, ([resource, series]) => ({
      resource,
      inbound: series.inbound,
      ...series.figures(now, seconds),
      callers: Array.from(series.callers, ([caller, branch]) => ({ caller, ...branch.figures(now, seconds) })),
      entrances: Array.from(series.entrances, ([entrance, branch]) => ({ entrance, ...branch.figures(now, seconds) })),
    }))
  }

  private makeRoom(now: number): void {
    if (this.idle.length === 0) this.prune(now)
    this.latest = undefined
    while (this.resources.size >= MAX_RESOURCES && this.idle.length > 0) {
      const series = this.idle.pop()!
      if (series.isIdle(now) && series.callers.size + series.entrances.size === 0) this.resources.delete(series.name)
    }
  }

  private prune(now: number): void {
    if (now < this.prunedAt + 1_000) return
    this.prunedAt = now
    this.idle = []
    for (const series of this.resources.values()) {
      for (const branches of [series.callers, series.entrances]) {
        for (const [name, branch] of branches) if (branch.isIdle(now) && branches.delete(name)) this.branches--
        if (branches.isFiltered) branches.rebuildFilter()
      }
      // An exporter could not always tell that the overflow's counts had started again.
      if (series.isIdle(now) && series.name !== OVERFLOW) this.idle.push(series)
    }
    this.idle.reverse()
  }
}
