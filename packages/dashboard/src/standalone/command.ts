import { once } from 'node:events'
import { isIPv6 } from 'node:net'
import { resolve } from 'node:path'
import type { ConfigIssue } from '@spillway/core'
import { field, parseOptions } from '@spillway/core/internal'
import { Command, Option } from 'commander'
import { checkToken } from '../option-fields'
import { DataFile } from './data-file'
import { startServer } from './server'

interface Flags {
  readonly host: string
  readonly port: number
  readonly token?: string
  readonly instanceToken?: string
  readonly data: string
  readonly redis?: string
  readonly redisPrefix?: string
  readonly redisCluster?: boolean
  readonly redisSentinel?: string
  readonly redisSentinelPassword?: string
}

const FIELDS = {
  host: field.text(),
  port: field.integer(0, 65_535),
  token: field.optional(field.text()),
  instanceToken: field.optional(field.text()),
  data: field.text(),
  redis: field.optional(field.text()),
  redisPrefix: field.optional(field.text()),
  redisCluster: field.optional(field.flag()),
  redisSentinel: field.optional(field.text()),
  redisSentinelPassword: field.unquoted(field.optional(field.text())),
}

function readFlags(argv: readonly string[]): Flags {
  const command = new Command('spillway-dashboard')
    .description('Watch Spillway instances second by second, and change their rules.')
    .option('--host <host>', 'the address to listen on', '127.0.0.1')
    .addOption(new Option('--port <port>', 'the port to listen on').env('PORT').default(7070))
    .addOption(
      new Option('--token <token>', 'for people and scripts; made if not given').env('SPILLWAY_DASHBOARD_TOKEN'),
    )
    .addOption(
      new Option('--instance-token <token>', 'for instances; made if not given').env('SPILLWAY_INSTANCE_TOKEN'),
    )
    .option('--data <file>', 'keeps the rules, and the tokens that were made', 'spillway-dashboard.json')
    .addOption(
      new Option('--redis <url>', 'keep the rules in Redis, where instances follow them').env('SPILLWAY_REDIS_URL'),
    )
    .option('--redis-prefix <prefix>', 'the prefix that instances give redisSource')
    .option('--redis-cluster', 'the URLs in --redis, with commas between them, are nodes of a Cluster')
    .option('--redis-sentinel <name>', 'the URLs in --redis are Sentinels, which know the master by this name')
    .addOption(
      new Option('--redis-sentinel-password <password>', `the Sentinels' own password`).env(
        'SPILLWAY_REDIS_SENTINEL_PASSWORD',
      ),
    )
  return parseOptions('flags', FIELDS, command.parse(argv).opts<Flags>(), checkFlags)
}

/** A password may have commas too. */
function urlsIn(redis: string): string[] {
  return redis.split(/\s*,\s*(?=rediss?:\/\/)/)
}

function checkFlags(flags: Flags, issues: ConfigIssue[]): void {
  const { token, instanceToken, redis, redisPrefix, redisCluster, redisSentinel } = flags
  const addIssue = (flag: string, message: string): void =>
    void issues.push({ code: 'ERR_SPILLWAY_INVALID_OPTION', path: [flag], message })
  if (token !== undefined) checkToken('--token', token, issues)
  if (instanceToken !== undefined) checkToken('--instance-token', instanceToken, issues)
  const urls = redis === undefined ? [] : urlsIn(redis)
  if (!urls.every((url) => /^rediss?:\/\//.test(url) && URL.canParse(url)))
    addIssue('--redis', 'give a redis:// or rediss:// URL.')
  if (redisCluster && redisSentinel) addIssue('--redis-cluster', 'give this or --redis-sentinel, and not both.')
  if (urls.length > 1 && !redisCluster && !redisSentinel)
    addIssue('--redis', 'several URLs need --redis-cluster or --redis-sentinel.')
  const dependants = {
    '--redis-prefix': redisPrefix,
    '--redis-cluster': redisCluster,
    '--redis-sentinel': redisSentinel,
  }
  for (const [flag, value] of Object.entries(dependants)) if (value && !redis) addIssue(flag, 'it needs --redis.')
}

async function loadRedisCentre(): Promise<typeof import('./redis-centre.js')> {
  return import('./redis-centre.js').catch((cause: NodeJS.ErrnoException) => {
    if (cause.code !== 'MODULE_NOT_FOUND') throw cause
    throw new Error('--redis needs two more packages: npm install @spillway/redis ioredis', { cause })
  })
}

async function run(flags: Flags): Promise<void> {
  const logger = console
  const file = await DataFile.open(resolve(flags.data))
  const token = flags.token ?? (await file.token('editor'))
  const instanceToken = flags.instanceToken ?? (await file.token('instance'))
  if (token === instanceToken) throw new Error('The two tokens must differ, or every instance could edit the rules.')

  const { redisPrefix: prefix, redisCluster: cluster, redisSentinel: sentinel, redisSentinelPassword } = flags
  const settings = {
    urls: urlsIn(flags.redis ?? ''),
    prefix,
    cluster,
    sentinel,
    sentinelPassword: redisSentinelPassword,
  }
  const redis = flags.redis === undefined ? undefined : (await loadRedisCentre()).openRedisCentre(settings, logger)
  try {
    const stopped = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')])
    const { host, port } = flags
    const server = await startServer({ host, port, token, instanceToken, rules: redis?.centre ?? file, logger })
    const url = `http://${isIPv6(host) ? `[${host}]` : host}:${server.port}/`
    const lines = [
      `The Spillway dashboard is at ${url}`,
      flags.token === undefined && `  Sign in:         ${url}#token=${token}`,
      flags.instanceToken === undefined && `  Instance token:  ${instanceToken}`,
      `  Edits go to:     ${redis ? 'Redis, where instances must follow them' : `connected instances, and ${file.name}`}`,
    ]
    console.log(lines.filter(Boolean).join('\n'))
    await stopped
    await server.close()
  } finally {
    redis?.close()
  }
}

/** The `spillway-dashboard` command. It runs until it is told to stop. */
export async function main(argv: readonly string[]): Promise<void> {
  try {
    await run(readFlags(argv))
  } catch (error) {
    console.error(`spillway-dashboard: ${(error as Error).message}`)
    process.exitCode = 1
  }
}
