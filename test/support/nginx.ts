import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { connect } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { describeWith } from './programs'
import { freePort } from './redis-server'

export function describeWithNginx(title, suite) {
  describeWith({ binary: 'nginx', args: ['-v'], advice: 'Install it (apt install nginx).' }, title, suite)
}

async function listening(port) {
  for (let attempt = 0; ; attempt++) {
    const socket = connect(port, '127.0.0.1')
    try {
      return await once(socket, 'connect')
    } catch (error) {
      if (attempt === 500) throw error
      await setTimeout(20)
    } finally {
      socket.destroy()
    }
  }
}

/** Runs nginx on a loopback port, with some directives for its one server, and some for all of HTTP. */
export async function startNginx(server, http = '') {
  const directory = mkdtempSync(join(tmpdir(), 'spillway-'))
  const port = await freePort()
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((it) => `${it}_temp_path ${it};`)
  writeFileSync(
    join(directory, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; events {}
     http {
       access_log off; ${temporary.join(' ')} ${http}
       server { listen 127.0.0.1:${port}; ${server} }
     }`,
  )
  const nginx = spawn('nginx', ['-p', directory, '-c', 'nginx.conf', '-e', 'stderr'], { stdio: 'inherit' })
  const ended = once(nginx, 'exit')
  await listening(port)
  const stop = async () => {
    nginx.kill()
    await ended
    rmSync(directory, { recursive: true, force: true })
  }
  return { port, stop }
}
