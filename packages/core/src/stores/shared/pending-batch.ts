import type { Batch, Operation } from './backend'
import { lifeOf } from './shared-charge'

/** A database serves nobody else on a row while a batch runs. Small ones also let it work on one while Node fills the next. */
const MAX_ROWS = 32
const MAX_OPERATIONS = 64
/** An outcome is remembered for as long as the batch's charges matter, within these bounds. */
const MIN_KEEP_MS = 60_000
const MAX_KEEP_MS = 86_400_000

/** An operation, with the callbacks for its outcome. */
export interface Task {
  readonly operation: Operation
  /** No answer has come in time. Whether it was applied is told later. */
  missed?(): void
  /** Whether it was applied is now certain. */
  ended(applied: boolean): void
}

/** A batch, from its first operation until its outcome is known. */
export class PendingBatch implements Batch {
  readonly operations: Operation[] = []
  lane = 0
  serial = 0
  keepMs = MIN_KEEP_MS
  missed = false
  private readonly tasks: Task[] = []
  private readonly rows = new Set<string>()
  private resolve!: () => void
  /** Resolves once every task has been answered or has missed its answer. All its calls wait on this one promise. */
  readonly finished = new Promise<void>((resolve) => (this.resolve = resolve))

  constructor(
    readonly shard: string,
    readonly holder: string,
    readonly leaseMs: number,
  ) {}

  /** The work that it is for the database. */
  get weight(): number {
    return this.rows.size
  }

  get full(): boolean {
    return this.rows.size >= MAX_ROWS || this.operations.length >= MAX_OPERATIONS
  }

  add(task: Task): void {
    const { operation } = task
    this.tasks.push(task)
    this.operations.push(operation)
    if (operation.kind === 'lease') return void this.rows.add(operation.row.name)
    for (const { row, quota } of operation.kind === 'take' ? operation.charges : [operation.charge]) {
      this.rows.add(row.name)
      this.keepMs = Math.min(MAX_KEEP_MS, Math.max(this.keepMs, lifeOf(quota)))
    }
  }

  miss(): void {
    this.missed = true
    for (const task of this.tasks) task.missed?.()
    this.resolve()
  }

  end(applied: boolean): void {
    for (const task of this.tasks) task.ended(applied)
    this.resolve()
  }
}
