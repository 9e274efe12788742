export const NONE = '–'

export type Amount = number | null | undefined

const precise = new Intl.NumberFormat('en', { maximumFractionDigits: 1 })
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 })
const clock = new Intl.DateTimeFormat('en', { timeStyle: 'medium', hourCycle: 'h23' })
const date = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' })

const unlessMissing =
  (format: (value: number) => string) =>
  (value: Amount): string =>
    value === null || value === undefined ? NONE : format(value)

export const count = unlessMissing((value) => (value < 100_000 ? precise : compact).format(value))

/** With every digit, where `count` would shorten it. */
export const exact = unlessMissing((value) => precise.format(value))

export const percent = unlessMissing((share) => `${precise.format(share * 100)}%`)

export const duration = unlessMissing((ms) => {
  if (ms < 1_000) return `${precise.format(ms < 10 ? ms : Math.round(ms))} ms`
  if (ms < 120_000) return `${precise.format(ms / 1_000)} s`
  return ms < 7_200_000
    ? `${Math.round(ms / 60_000)} min`
    : ms < 172_800_000
      ? `${precise.format(ms / 3_600_000)} h`
      : `${precise.format(ms / 86_400_000)} days`
})

export const timeOfDay = (epochMs: number): string => clock.format(epochMs)

export const dateAndTime = (epochMs: number): string => date.format(epochMs)

/** Enough of a digest to tell it from others. */
export const shortenDigests = (text: string): string => text.replace(/(sha256:\w{12})\w{52}/g, '$1…')

export const plural = (amount: number, noun: string): string => `${count(amount)} ${noun}${amount === 1 ? '' : 's'}`
