import type { Endpoint } from './endpoints.ts'
import { successStatusOf, SWAGGER_RESPONSES } from './nest-internals.ts'

type Responses = Readonly<Record<string, object>>

const TOO_MANY_REQUESTS = {
  description: 'Too Many Requests',
  headers: {
    'Retry-After': { description: 'The seconds after which to try again', schema: { type: 'integer' } },
  },
}

function responsesOf(target: object): Responses | undefined {
  return Reflect.getMetadata(SWAGGER_RESPONSES, target) as Responses | undefined
}

function addTo(target: object, defaults?: Responses): void {
  Reflect.defineMetadata(SWAGGER_RESPONSES, { 429: TOO_MANY_REQUESTS, ...(responsesOf(target) ?? defaults) }, target)
}

/**
 * Has @nestjs/swagger, if the app uses it, list a 429 for the limited routes of a controller. It works out a method's
 * successful response only if the method has none of its own, so the class gets the 429 where that is true of all.
 */
export function documentRefusals(type: object, routes: readonly Endpoint[], limited: readonly Endpoint[]): void {
  const ofClass = responsesOf(type)
  if (limited.length === 0 || ofClass?.[429]) return
  if (limited.length === routes.length) return addTo(type)
  for (const { method } of limited) {
    const status = successStatusOf(method)
    addTo(method, ofClass?.[status] ? {} : { [status]: { description: '' } })
  }
}
