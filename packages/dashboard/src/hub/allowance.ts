/** Memory that several holders draw on, which bounds their sum. */
export class Allowance {
  constructor(private bytes: number) {}

  take(bytes: number): boolean {
    if (bytes > this.bytes) return false
    this.bytes -= bytes
    return true
  }

  give(bytes: number): void {
    this.bytes += bytes
  }
}

/** Named series that are paid for from an allowance, and are dropped when they have nothing left to show. */
export class SeriesMap<Series extends { readonly newest: number; free?(): void }> extends Map<string, Series> {
  constructor(
    private readonly allowance: Allowance,
    private readonly bytesEach: number,
    private readonly create: () => Series,
  ) {
    super()
  }

  /** Undefined if it is new and there is no room. */
  open(name: string): Series | undefined {
    let series = this.get(name)
    if (!series && this.allowance.take(this.bytesFor(name))) this.set(name, (series = this.create()))
    return series
  }

  dropOlderThan(second: number): void {
    for (const [name, series] of this) {
      if (series.newest >= second) continue
      series.free?.()
      this.delete(name)
      this.allowance.give(this.bytesFor(name))
    }
  }

  private bytesFor(name: string): number {
    return this.bytesEach + 2 * name.length
  }
}
