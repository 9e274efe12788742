import type { ParamsFactory } from '@nestjs/core'
import { RouteParamsFactory } from '@nestjs/core/router/route-params-factory.js'
import { Unpiped } from '../limits/fallbacks.ts'
import type { Next } from './platform.ts'

const factory = new RouteParamsFactory()

/** How Nest gives a controller's methods their arguments. */
export const routeParams: ParamsFactory = {
  exchangeKeyForValue(type, data, [req, res, next]: [object, object, Next]) {
    const value: unknown = factory.exchangeKeyForValue(type, data as string, { req, res, next })
    return value === res ? new Unpiped(value) : value
  },
}
