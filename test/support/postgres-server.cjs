// A real PostgreSQL, and a real PgBouncer, on loopback. Tests and benchmarks both load this, so it is CommonJS.
const { execFileSync, spawn } = require('node:child_process')
const { once } = require('node:events')
const { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } = require('node:fs')
const { tmpdir } = require('node:os')
const { join } = require('node:path')
const { freePort } = require('./free-port.cjs')

const HOST = '127.0.0.1'
const USER = 'postgres'
/** Debian keeps the server's programs off the PATH. */
const DEBIAN = '/usr/lib/postgresql'
const BIN =
  process.env.SPILLWAY_POSTGRES_BIN ??
  (existsSync(DEBIAN) ? join(DEBIAN, readdirSync(DEBIAN).sort().at(-1), 'bin') : '')
/** Neither server runs as root. */
const OWNER = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : {}

const POSTGRES = {
  binary: join(BIN, 'postgres'),
  args: ['--version'],
  advice: 'Install it (apt install postgresql, brew install postgresql), or set SPILLWAY_POSTGRES_BIN to its folder.',
}
const PGBOUNCER = { binary: 'pgbouncer', args: ['--version'], advice: 'Install it (apt install pgbouncer).' }

function newFolder() {
  const dir = mkdtempSync(join(tmpdir(), 'spillway-postgres-'))
  if (OWNER.uid) chownSync(dir, OWNER.uid, OWNER.gid)
  return dir
}

/** A server with a folder and a port of its own. It is also the settings for a `pg` Pool. */
class Server {
  host = HOST
  user = USER
  database = USER
  /** All that it has logged. */
  output = ''
  dir = newFolder()

  async launch(binary, args, ready) {
    const child = (this.child = spawn(binary, args, { ...OWNER, cwd: this.dir, stdio: ['ignore', 'ignore', 'pipe'] }))
    const from = this.output.length
    await new Promise((resolve, reject) => {
      child.once('exit', () => reject(new Error(`${binary} did not start:\n${this.output}`)))
      child.stderr.on('data', (text) => ready.test((this.output += text).slice(from)) && resolve())
    })
    return this
  }

  /** Ends it at once, and leaves its files. */
  async crash() {
    const { child } = this
    this.child = undefined
    if (child?.kill(this.signal)) await once(child, 'exit')
  }

  async kill() {
    await this.crash()
    rmSync(this.dir, { recursive: true, force: true })
  }
}

class PostgresServer extends Server {
  signal = 'SIGQUIT'

  /** @param settings By default, it does not wait for its disk. */
  static async start(settings = ['fsync=off']) {
    const server = Object.assign(new PostgresServer(), { port: await freePort(), settings })
    const args = ['-D', 'data', '-U', USER, '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync']
    execFileSync(join(BIN, 'initdb'), args, { ...OWNER, cwd: server.dir, stdio: 'pipe' })
    return server.restart()
  }

  async restart() {
    await this.crash()
    const settings = [`listen_addresses=${HOST}`, `port=${this.port}`, 'unix_socket_directories=', ...this.settings]
    return this.launch(POSTGRES.binary, ['-D', 'data', ...settings.flatMap((it) => ['-c', it])], /ready to accept/)
  }
}

/** In transaction mode, handing out a few server connections in turn. */
class PgBouncer extends Server {
  signal = 'SIGKILL'

  static async start({ port }) {
    const bouncer = Object.assign(new PgBouncer(), { port: await freePort() })
    const lines = [
      `[databases]\n* = host=${HOST} port=${port} user=${USER}\n[pgbouncer]`,
      `listen_addr = ${HOST}\nlisten_port = ${bouncer.port}\nunix_socket_dir =\nauth_type = any`,
      'pool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1',
    ]
    writeFileSync(join(bouncer.dir, 'pgbouncer.ini'), lines.join('\n'))
    return bouncer.launch(PGBOUNCER.binary, ['pgbouncer.ini'], /process up/)
  }
}

module.exports = { PGBOUNCER, PgBouncer, POSTGRES, PostgresServer }
