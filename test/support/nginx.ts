import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

export const NGINX = { binary: 'nginx', args: ['-v'], advice: 'Install it (apt install nginx).' }

/** Starts a real nginx with some `server` blocks, and gives what stops it. */
export function startNginx(servers: string): () => Promise<void> {
  const directory = mkdtempSync(join(tmpdir(), 'spillway-'))
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((it) => `${it}_temp_path ${it};`)
  writeFileSync(
    join(directory, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${temporary.join(' ')} ${servers} }`,
  )
  const nginx = spawn('nginx', ['-p', directory, '-c', 'nginx.conf', '-e', 'stderr'], { stdio: 'inherit' })
  const ended = once(nginx, 'exit')
  return async () => {
    nginx.kill()
    await ended
    rmSync(directory, { recursive: true, force: true })
  }
}
