import type { Figures, ResourceFigures } from '@spillway/core'
import type { Row } from '../protocol'

type Total = Figures['total']
type Tally = Total['refusedByRule']

function growth(now: Tally, before: Tally | undefined): [string, number][] | undefined {
  const grown = Object.entries(now)
    .map(([rule, count]): [string, number] => [
      rule,
      count - (before && Object.hasOwn(before, rule) ? before[rule]! : 0),
    ])
    .filter(([, count]) => count > 0)
  return grown.length > 0 ? grown : undefined
}

function timesBetween(now: Total, before: Total | undefined): number[] {
  const earlier = new Map(before?.histogram)
  return now.histogram.flatMap(([upToMs, count]) => {
    const added = count - (earlier.get(upToMs) ?? 0)
    return added > 0 ? [Number(upToMs.toPrecision(3)), added] : []
  })
}

/** The engine may drop an idle series and start it again, and then its totals fall. */
function continues(now: Total, before: Total): boolean {
  return now.admitted >= before.admitted && now.refused >= before.refused && now.completed >= before.completed
}

/** Turns the engine's running totals into what has happened since it last looked. */
export class Meter {
  private totals = new Map<string, Total>()

  /** A row for each resource and caller that was not idle. */
  read(resources: readonly ResourceFigures[]): Row[] {
    const earlier = this.totals
    const rows: Row[] = []
    this.totals = new Map()

    const measure = ({ total, inFlight }: Figures, { resource, inbound }: ResourceFigures, caller?: string): void => {
      const key = JSON.stringify([resource, caller])
      const last = earlier.get(key)
      const before = last && continues(total, last) ? last : undefined
      this.totals.set(key, total)
      const added = (read: (from: Total) => number): number => Math.max(0, read(total) - (before ? read(before) : 0))
      const row: Row = {
        resource,
        caller,
        totals: [
          added((it) => it.admitted),
          added((it) => it.refused),
          added((it) => it.errors),
          added((it) => it.completed),
          Math.round(added((it) => it.responseTime.sumMs) * 1_000) / 1_000,
          inFlight,
        ],
      }
      const dryRunBy = growth(total.dryRunByRule, before?.dryRunByRule)
      if (!dryRunBy && !row.totals.some(Boolean)) return
      rows.push(row)
      if (caller !== undefined) return
      row.inbound = inbound
      row.times = timesBetween(total, before)
      row.refusedBy = growth(total.refusedByRule, before?.refusedByRule)
      row.dryRunBy = dryRunBy
    }

    for (const figures of resources) {
      measure(figures, figures)
      for (const branch of figures.callers) measure(branch, figures, branch.caller)
    }
    return rows
  }
}
