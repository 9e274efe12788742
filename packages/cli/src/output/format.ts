const NUMBER = new Intl.NumberFormat('en')
const SIGNED = new Intl.NumberFormat('en', { signDisplay: 'exceptZero' })
const PERCENT = new Intl.NumberFormat('en', { style: 'percent', maximumSignificantDigits: 3, roundingMode: 'trunc' })

/** `1,753` */
export function formatNumber(value: number): string {
  return NUMBER.format(value)
}

/** `+12` */
export function formatChange(value: number): string {
  return SIGNED.format(value)
}

/** `0.114%`. It rounds down, so that 100% means all. */
export function formatShare(part: number, whole: number): string {
  return PERCENT.format(whole === 0 ? 0 : part / whole)
}

/** `1 client`, `2 clients` */
export function formatCount(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`
}

/** `2027-01-31 23:59:00`, in UTC. */
export function formatTime(time: number | string): string {
  return new Date(time).toISOString().slice(0, 19).replace('T', ' ')
}
