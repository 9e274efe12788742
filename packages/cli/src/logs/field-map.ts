import { cleanSelector } from '@spillway/core/internal'
import { CommandError } from '../command-error'

/** Fields that have a fixed position in a text log. */
export const JSON_ONLY_FIELDS: readonly string[] = ['time', 'start', 'request', 'method', 'url', 'status']
const PARTS = [...JSON_ONLY_FIELDS, 'ip', 'duration', 'plan', 'caller']
const UNITS_MS = new Map(Object.entries({ s: 1_000, ms: 1, us: 1e-3, ns: 1e-6 }))

/** Headers that decide whether an address is in doubt. */
const PROXY_HEADERS = ['forwarded', 'x-real-ip'].map((name) => `header.${name}`)
/** Headers that tell a CORS preflight, which has a budget of its own. */
const PREFLIGHT_HEADERS = [
  'access-control-request-method',
  'origin',
  'content-length',
  'transfer-encoding',
  'authorization',
  'cookie',
].map((name) => `header.${name}`)

function cleanName(name: string): string {
  if (PARTS.includes(name.toLowerCase())) return name.toLowerCase()
  if (/^cost\../.test(name)) return name
  const selector = cleanSelector(name) ?? ''
  if (/^(header|user|body)\./.test(selector)) return selector
  throw new CommandError(
    `--field: there is no field "${name}". Use ${PARTS.join(', ')}, header.NAME, user.PATH, body.PATH or cost.UNIT.`,
  )
}

/** What to read from each line, and where `--field` says that it is. */
export class FieldMap {
  /** By the name of a field: where a line has it. */
  readonly sources = new Map<string, string>()
  /** The unit of the `duration` among the sources. */
  readonly durationUnitMs: number = NaN
  private readonly details: readonly string[]
  private readonly preflightDetails: readonly string[]

  /**
   * @param flags Each is `NAME=SOURCE`.
   * @param wanted The names of the details that rules read.
   */
  constructor(flags: readonly string[], wanted: readonly string[]) {
    for (const flag of flags) {
      const [, name, source] = /^([^=]+)=(.+)$/.exec(flag) ?? []
      if (!name || !source) throw new CommandError(`--field: write "${flag}" as NAME=SOURCE, as in ip=client.address.`)
      this.sources.set(cleanName(name.trim()), source.trim())
    }
    const duration = this.sources.get('duration')
    if (duration !== undefined) {
      const [, source = duration, unit = ''] = /^(.+):(\w+)$/.exec(duration) ?? []
      const unitMs = UNITS_MS.get(unit.toLowerCase())
      if (!unitMs) throw new CommandError(`--field: give the unit, as in duration=${source}:ms. Use s, ms, us or ns.`)
      this.durationUnitMs = unitMs
      this.sources.set('duration', source)
    }
    this.details = [...new Set([...wanted, ...PROXY_HEADERS])]
    this.preflightDetails = [...new Set([...this.details, ...PREFLIGHT_HEADERS])]
  }

  /** The names of the details to keep of a request. */
  detailsFor(method: string): readonly string[] {
    return method === 'OPTIONS' ? this.preflightDetails : this.details
  }
}
