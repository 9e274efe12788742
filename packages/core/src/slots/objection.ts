import { displayKey } from '../rules/keys'
import type { Block } from './block'

/** A refusal, or what would have been one but for `dryRun`. */
export class Objection {
  readonly #key: string | undefined
  readonly #masked: boolean

  constructor(
    readonly block: Block,
    readonly dryRun = false,
    key?: string,
    masked = false,
  ) {
    this.#key = key
    this.#masked = masked
  }

  /** The key that was refused, masked if it may be a credential. Masking costs a hash, so it waits until asked for. */
  get key(): string | undefined {
    return this.#key ? displayKey(this.#key, this.#masked) : undefined
  }
}
