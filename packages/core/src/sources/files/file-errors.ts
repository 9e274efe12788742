import { ConfigError, type ConfigErrorCode } from '../../config/config-error'

/** The largest rule file, and the largest that its aliases may make it. */
export const MAX_SIZE = 8 * 2 ** 20

function fileError(code: ConfigErrorCode, location: string, message: string): ConfigError {
  return new ConfigError('rules', [{ code, path: [], location, message }])
}

/** For a file that cannot be read as far as its fields. */
export function unreadable(location: string, message: string): ConfigError {
  return fileError('ERR_SPILLWAY_UNREADABLE_RULES', location, message)
}

/** For a file that is past one of the limits. */
export function tooLarge(location: string, message: string): ConfigError {
  return fileError('ERR_SPILLWAY_TOO_LARGE', location, message)
}

/** Refuses a size past `MAX_SIZE`. */
export function checkSize(name: string, size: number): void {
  if (size > MAX_SIZE) throw tooLarge(name, `it is larger than ${MAX_SIZE / 2 ** 20} MiB. Split it into several files.`)
}
