/** A service may be wrong, and nobody would see why its calls had stopped. */
const MAX_PAUSE_MS = 600_000

/** All three forms of an HTTP date begin with the day, and are in GMT. `Date.parse` would find a date in much else. */
function httpDateOf(text: string | null): number {
  return text && /^(Mon|Tue|Wed|Thu|Fri|Sat|Sun)/.test(text) ? Date.parse(text.replace(/( GMT)?$/, ' GMT')) : NaN
}

/**
 * How long a response asks its client to stay away, or 0.
 * @param date The present, for a response with no `Date`. With one, the two clocks need not agree.
 */
export function pauseAskedBy({ status, headers }: Response, date: number): number {
  const text = headers.get('retry-after')
  if ((status !== 429 && status !== 503) || !text) return 0
  const forMs = /^\d+(\.\d+)?$/.test(text)
    ? Number(text) * 1_000
    : httpDateOf(text) - (httpDateOf(headers.get('date')) || date)
  return forMs > 0 ? Math.min(Math.ceil(forMs), MAX_PAUSE_MS) : 0
}
