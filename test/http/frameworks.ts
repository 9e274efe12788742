import * as forNode from '@spillway/core/node'
import * as forExpress from '@spillway/express'
import express5 from 'express'
import express4 from 'express4'
import { Hono } from 'hono'
import { Hono as Hono4 } from 'hono4'
import koa3 from 'koa'
import koa2 from 'koa2'
import { connectDriver } from './drivers/connect'
import { expressDriver } from './drivers/express'
import { fastifyDriver } from './drivers/fastify'
import { koaDriver } from './drivers/koa'
import { honoDriver, webDriver } from './drivers/web'

// Each framework behind the verbs of the published adapter suite, and a few more, so that one case runs on all of them.
// A handler gets `{ subject, response, locals, params }`. In Nest's test projects, jest maps this file to Nest's drivers.

export const EXPRESS = [expressDriver('Express 4', express4, '*'), expressDriver('Express 5', express5, '/{*rest}')]
export const KOA = [koaDriver('Koa 2', koa2), koaDriver('Koa 3', koa3)]
export const CONNECT = [connectDriver('Connect', forNode), connectDriver(`Express's middleware on Connect`, forExpress)]
const HONO = [honoDriver('Hono 4', Hono4, true), honoDriver('Hono 5', Hono, true)]
const HONO_ELSEWHERE = honoDriver('Hono on another server', Hono, false)

/** Those that route again under each mount. */
export const MOUNTING = [...EXPRESS, ...KOA]
/** Those that have a proxy setting, and read the request's target themselves. */
export const TRUSTING = [...MOUNTING, fastifyDriver]
/** Those whose handlers can write to Node's own response. */
export const ON_NODE = [...TRUSTING, ...HONO]
/** Those that show when a request has reached its route. */
export const ROUTING = [...ON_NODE, HONO_ELSEWHERE]
/** Those that know the template of a request's route. */
export const FRAMEWORKS = [...ROUTING, webDriver]
/** For what only middleware has: a place in a stack, `onBlocked`, `locals`, and an engine of its own. */
export const MIDDLEWARE = FRAMEWORKS
export const ALL = [...FRAMEWORKS, ...CONNECT]
/** Each adapter once, for what is slow. */
export const ONE_OF_EACH = [EXPRESS[1], KOA[1], fastifyDriver, HONO[1], webDriver, CONNECT[0]]

/** Leaves out Nest. */
export const middlewareAmong = (frameworks) => frameworks
