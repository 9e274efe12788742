import type { RuleListener, RuleSet, RuleSource, Spillway, Unwatch } from '@spillway/core'
import { DIRECT_SOURCE } from '../protocol'

/** Holds the rules that a dashboard sends straight to this instance. */
export class DirectSource implements RuleSource {
  readonly name = DIRECT_SOURCE
  /** Whether it has been given rules, and so has moved behind the engine's other sources. */
  isInUse = false
  private listener: RuleListener | undefined
  private following: Promise<() => Promise<void>>
  private moving = false

  /** @param onClose Called when the engine closes. */
  constructor(
    private readonly spillway: Spillway,
    private readonly onClose: () => void,
  ) {
    this.following = spillway.follow(this)
  }

  watch(listener: RuleListener): Promise<Unwatch> {
    this.listener = listener
    return Promise.resolve(() => {
      if (!this.moving) this.onClose()
    })
  }

  /** Puts a set in force. Before the first, it moves behind the engine's other sources, so that it overrides them. */
  async apply(set: RuleSet): Promise<void> {
    if (!this.isInUse) this.following = this.following.then((unfollow) => this.followAgain(unfollow))
    this.isInUse = true
    await this.following
    this.listener?.update(set)
  }

  private async followAgain(unfollow: () => Promise<void>): Promise<() => Promise<void>> {
    this.moving = true
    await unfollow()
    this.moving = false
    return this.spillway.follow(this)
  }
}
