import type { AccessLog } from './access-log'
import type { LoggedRequest } from './logged-request'

/** The number of requests at each time of a log, in order. */
function* countsByTime(log: AccessLog): Generator<number, undefined> {
  let timeMs = log.contents.firstMs
  let count = 0
  for (const batch of log.batches()) {
    for (const request of batch) {
      if (request.timeMs !== timeMs) {
        yield count
        timeMs = request.timeMs
        count = 0
      }
      count++
    }
  }
  yield count
}

/** For a log in whole seconds: its batches, with the requests of each second spread evenly over that second. */
export function* spreadBatches(log: AccessLog): Generator<LoggedRequest[]> {
  const counts = countsByTime(log)
  let count = 0
  let place = 0
  for (const batch of log.batches()) {
    yield batch.map((request) => {
      if (place === count) [place, count] = [0, counts.next().value!]
      return { ...request, timeMs: request.timeMs + (1_000 * place++) / count }
    })
  }
}
