import { STATUS_CODES } from 'node:http'
import { ConfigError, type Logger } from '@spillway/core'
import * as v from 'valibot'
import type { Problem } from '../api-types'
import { HttpError } from '../http-error'
import type { Endpoints } from './api'
import { assetAt, INDEX } from './assets'
import type { SessionAuth } from './session-auth'
import { json, type PageResponse, readBody, type PageRequest } from './exchange'

const API = '/api/'
const MAX_SIGN_IN_BYTES = 4_096
const MAX_ISSUES = 100
const SignIn = v.object({ token: v.string() })

const HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
}

function problem({ status, message, details: { headers, issues } }: HttpError): PageResponse {
  const body: Problem = { status, detail: message, issues: issues?.slice(0, MAX_ISSUES) }
  return json({ title: STATUS_CODES[status], ...body }, status, {
    ...headers,
    'content-type': 'application/problem+json',
  })
}

/** The page and its API, the same mounted or on its own. */
export class Site {
  constructor(
    private readonly auth: SessionAuth,
    private readonly endpoints: Endpoints,
    private readonly logger: Logger,
  ) {}

  /** Undefined for a path that is not the dashboard's. It never rejects. */
  async serve(incoming: PageRequest): Promise<PageResponse | undefined> {
    const serving = incoming.path.startsWith(API)
      ? this.serveApi(incoming)
      : Promise.try(() => this.serveAsset(incoming))
    const answer = await serving.catch((error: unknown) => this.errorResponse(error))
    return answer && { ...answer, headers: { ...HEADERS, ...answer.headers } }
  }

  private async serveApi(incoming: PageRequest): Promise<PageResponse> {
    const { auth } = this
    const { request } = incoming
    const route = `${request.method === 'HEAD' ? 'GET' : request.method} ${incoming.path.slice(API.length)}`
    auth.refuseOtherSites(request)
    if (route === 'POST session') {
      const { token } = await readBody(incoming, SignIn, MAX_SIGN_IN_BYTES)
      return json({}, 200, { 'set-cookie': auth.signIn(request, token) })
    }
    auth.authenticate(request)
    if (route === 'DELETE session') return json({}, 200, { 'set-cookie': auth.signOut(request) })
    const endpoint = this.endpoints.get(route)
    if (!endpoint) throw new HttpError(404, 'The API has no such method and path.')
    return json(await endpoint(incoming))
  }

  private serveAsset({ request: { method }, path, fullPath, losesFinalSlash }: PageRequest): PageResponse | undefined {
    if (method !== 'GET' && method !== 'HEAD') return undefined
    if (path !== '/' || fullPath.endsWith('/')) return assetAt(path === '/' ? INDEX : path)
    // The page's links are relative. So is this one, which therefore holds behind a proxy and cannot leave the site.
    return {
      status: 302,
      headers: { location: `./${fullPath.split('/').at(-1)}${losesFinalSlash ? INDEX : '/'}` },
      body: '',
    }
  }

  private errorResponse(error: unknown): PageResponse {
    if (error instanceof HttpError) return problem(error)
    if (error instanceof ConfigError)
      return problem(new HttpError(422, 'These rules cannot be used.', { issues: error.issues }))
    this.logger.error(`spillway: the dashboard failed: ${error instanceof Error ? error.stack : String(error)}`)
    return problem(new HttpError(500, 'The dashboard failed. Its log says why.'))
  }
}
