/** The share of all clients that the rules together may refuse. */
const REFUSED_SHARE = 1 / 1_000

/** A limit, and the peaks that it was chosen from. */
export interface Choice {
  readonly limit: number
  /** Those of all the clients that met the rule, in rising order. */
  readonly peaks: readonly number[]
}

/** The value that a share of some sorted ones do not exceed. */
export function quantile(sorted: readonly number[], share: number): number {
  return sorted[Math.ceil(sorted.length * share) - 1] ?? 0
}

/**
 * Chooses the limits of some rules together. Were each to refuse its own client in a thousand, twenty rules would refuse
 * many more. So the clients that stand out most are picked first, and each limit is the highest peak among all the others.
 * @param clients For each client, its peak under each rule.
 */
export function chooseLimits(clients: readonly (readonly number[])[], ruleCount: number): Choice[] {
  const rules = Array.from({ length: ruleCount }, (_, rule) => {
    const peaks = clients.map((client) => client[rule]!).filter((peak) => peak > 0)
    peaks.sort((one, other) => one - other)
    // No limit is lower than this, so no rule refuses more than its own share either.
    const least = peaks.at(-1 - Math.round(peaks.length * REFUSED_SHARE)) ?? 1
    return { peaks, least }
  })
  const others = clients
    .map((client) => ({ client, excess: Math.max(...rules.map(({ least }, rule) => client[rule]! / least)) }))
    .sort((one, other) => other.excess - one.excess)
    .slice(Math.round(clients.length * REFUSED_SHARE))
  return rules.map(({ peaks, least }, rule) => ({
    peaks,
    limit: others.reduce((limit, { client }) => Math.max(limit, client[rule]!), least),
  }))
}
