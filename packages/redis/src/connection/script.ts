import { hash } from 'node:crypto'

/** Lua source, with the digest by which Redis knows it. */
export interface Script {
  readonly source: string
  readonly sha: string
}

export function script(source: string): Script {
  return { source, sha: hash('sha1', source) }
}
