/** A limit on the memory that several series use together. */
export class MemoryBudget {
  constructor(private bytes: number) {}

  reserve(bytes: number): boolean {
    if (bytes > this.bytes) return false
    this.bytes -= bytes
    return true
  }

  release(bytes: number): void {
    this.bytes += bytes
  }
}

/** Named series that count against a budget, and are dropped when their data has expired. */
export class SeriesMap<Series extends { readonly newest: number; free?(): void }> extends Map<string, Series> {
  constructor(
    private readonly budget: MemoryBudget,
    private readonly bytesEach: number,
    private readonly create: () => Series,
  ) {
    super()
  }

  /** Undefined if it is new and there is no room. */
  open(name: string): Series | undefined {
    let series = this.get(name)
    if (!series && this.budget.reserve(this.bytesFor(name))) this.set(name, (series = this.create()))
    return series
  }

  dropOlderThan(second: number): void {
    for (const [name, series] of this) {
      if (series.newest >= second) continue
      series.free?.()
      this.delete(name)
      this.budget.release(this.bytesFor(name))
    }
  }

  private bytesFor(name: string): number {
    return this.bytesEach + 2 * name.length
  }
}
