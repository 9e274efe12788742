// The contenders of a measure take turns, so that a change in the speed of the machine meets them all alike.
import { once } from 'node:events'

const TURN_MS = 40

let turnEndsAt = 0

/** Waits while the other contenders each have a turn, if this one's is over. Call it between timed batches. */
export async function shareMachine() {
  if (!process.send || performance.now() < turnEndsAt) return
  process.send({})
  await once(process, 'message')
  turnEndsAt = performance.now() + TURN_MS
}

/** Gives each process a turn until all have ended. Resolves with the result that each has sent. */
export async function takeTurns(starters) {
  const results = []
  const waiting = starters.map((start, i) => ({ i, start }))
  for (let entry = waiting.shift(); entry; entry = waiting.shift()) {
    if (entry.child) entry.child.send({})
    else entry.closed = once((entry.child = entry.start()), 'close')
    const [message] = await Promise.race([once(entry.child, 'message'), entry.closed.then(() => [])])
    if (message && !message.result) {
      waiting.push(entry)
      continue
    }
    await entry.closed
    results[entry.i] = message?.result
  }
  return results
}
