import { readFileSync } from 'node:fs'
import { findPackageJSON } from 'node:module'
import { ConfigError } from '@spillway/core'
import { Command, CommanderError } from 'commander'
import { checkCommand, type CheckFlags } from './check'
import { CommandError } from './command-error'
import { integerFrom, listOf, onlyOne, parseClientSelector, parseHtmlPath, parseRoute } from './flags'
import { type Streams, Terminal } from './output/terminal'
import { replayCommand, type ReplayFlags } from './replay/command'
import { suggestCommand, type SuggestFlags } from './suggest/command'

export type { Streams }
export type * from './replay/report'

/** It reads the nearest package.json, because an install from git has only the root package's. */
function packageVersion(): string {
  return (JSON.parse(readFileSync(findPackageJSON('.', __filename)!, 'utf8')) as { version: string }).version
}

function withLogs(command: Command): Command {
  return command
    .argument('[logs...]', 'access logs, plain or gzip, in any order; - or none for standard input')
    .option('--proxies <count>', 'the number of proxies before the server that wrote the log', integerFrom(0, 100))
    .option(
      '--ipv6-prefix <bits>',
      'the size of the IPv6 network that is one client (default: 56)',
      integerFrom(1, 128),
    )
    .option('--field <name=source>', 'where the log has a field, as in user.id=account.id; repeatable', listOf(String))
}

/**
 * Runs the `spillway` command, and resolves with its exit code.
 *
 * @example
 * process.exitCode = await run(['check', 'rules.yaml'])
 */
export async function run(args: readonly string[], streams: Streams = process): Promise<number> {
  const terminal = new Terminal(streams)
  let exitCode = 0
  const fail = (error: unknown): void => {
    if (!(error instanceof CommandError || error instanceof ConfigError)) throw error
    terminal.warn(`spillway: ${error.message}`)
    exitCode = 1
  }

  const program = new Command('spillway')
    .description('Check Spillway rules, and try them on the traffic that you have had.')
    .option('-V, --version', 'print the version')
    // Unlike Commander's own `version`, this reads no file until it is asked.
    .on('option:version', () => {
      terminal.print(packageVersion())
      throw new CommanderError(0, 'commander.version', '')
    })
    .exitOverride()
    .configureOutput({
      writeOut: (text) => terminal.print(text.trimEnd()),
      writeErr: (text) => terminal.warn(text.trimEnd()),
    })

  program
    .command('check')
    .description('check rule files, and explain which rules match a request')
    .argument('<files...>', 'rule files, in YAML or JSON')
    .option('--request <request>', `such as 'GET /users/7', or the name of a resource; repeatable`, listOf(String))
    .option('--strict', 'fail on warnings too')
    .action(async (paths: string[], flags: CheckFlags) => {
      for (const path of paths) await checkCommand(path, flags, terminal).catch(fail)
    })

  const replay = program
    .command('replay')
    .description('say which requests and clients some rules would have refused')
    .requiredOption('--rules <file>', 'the rules to try', onlyOne)
    .option('--against <file>', 'other rules, to show what changes', onlyOne)
    .option('--enforce', 'take the dry runs in --rules for real rules')
    .option('--json', 'print the report as JSON')
    .option('--html <file>', 'also write a page with charts', parseHtmlPath)
  withLogs(replay)
    .option('--route <template>', 'a route of the app, for rules by resource; repeatable', listOf(parseRoute))
    .option('--spread', 'for a log in whole seconds: space the requests of each second evenly')
    .action((paths: string[], flags: ReplayFlags) => replayCommand(paths, flags, terminal).catch(fail))

  const suggest = program
    .command('suggest')
    .description('print dry-run rules that would have refused about one client in a thousand')
    .option('--by <selector>', 'the selector that identifies a client', parseClientSelector, 'ip')
  withLogs(suggest).action((paths: string[], flags: SuggestFlags) => suggestCommand(paths, flags, terminal).catch(fail))

  try {
    await program.parseAsync(args, { from: 'user' })
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error
    return error.exitCode
  }
  return exitCode
}
