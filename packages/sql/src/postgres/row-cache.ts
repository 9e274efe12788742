const MAX_BYTES = 16 * 2 ** 20
/** What V8 spends on an entry, besides its row. */
const ENTRY_BYTES = 250

/** A row as the database was seen to hold it. */
export interface SeenRow {
  /** Any number but 0. It changes with each write. */
  readonly version: number
  readonly bytes: Buffer | undefined
}

export const NO_ROW: SeenRow = { version: 0, bytes: undefined }

/** The rows that this process last saw, as a guess at what they are now. It is cleared when it is full. */
export class RowCache {
  /** As text, because a small Buffer keeps all the others of its pool alive. */
  private readonly rows = new Map<string, { readonly version: number; readonly text: string }>()
  private bytes = 0

  get(name: string): SeenRow {
    const row = this.rows.get(name)
    return row ? { version: row.version, bytes: row.text ? Buffer.from(row.text, 'latin1') : undefined } : NO_ROW
  }

  set(name: string, { version, bytes }: SeenRow): void {
    if (this.bytes > MAX_BYTES) {
      this.rows.clear()
      this.bytes = 0
    }
    const text = bytes?.toString('latin1') ?? ''
    this.bytes += text.length - (this.rows.get(name)?.text.length ?? -ENTRY_BYTES)
    this.rows.set(name, { version, text })
  }
}
