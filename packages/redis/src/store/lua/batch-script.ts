import { EPSILON, TICKS_PER_MS } from '@spillway/core/store'
import { script } from '../../connection/script'
import { Op, SERIAL_DIGITS } from '../protocol'
import { LEAKY_BUCKET, TOKEN_BUCKET } from './buckets'
import { COUNTERS } from './counters'
import { FAST_PATH } from './fast-path'
import { OPERATIONS } from './operations'
import { PERIOD } from './period'
import { LAYOUT, ROWS } from './rows'
import { WARM_UP } from './warm-up'
import { FIXED_WINDOW, SLIDING_WINDOW } from './windows'

/**
 * Runs a batch of operations at one instant. Its lane keeps its serial number and its reply, so a batch that a client sends
 * again, having lost its connection, gets the reply that it had, and one that has been cancelled does nothing.
 *
 * A server that is read-only or out of memory refuses a script's first write or none, so no batch is half done.
 */
export const BATCH = script(`
local call, KEYS, ARGV = redis.call, KEYS, ARGV
-- Each key's value, or false. After the fast path has written it, nil; once it is loaded, true.
local rows = call('MGET', unpack(KEYS))
local latest = rows[1] and rows[1]:sub(1, ${SERIAL_DIGITS})
if latest and latest >= ARGV[1] then
  return latest == ARGV[1] and #rows[1] > #latest and cmsgpack.unpack(rows[1]:sub(#latest + 1)) or {}
elseif not ARGV[3] then
  call('PSETEX', KEYS[1], ARGV[2], ARGV[1])
  return {}
end

local EPSILON, TICKS_PER_MS, floor, ceil = ${EPSILON}, ${TICKS_PER_MS}, math.floor, math.ceil
local clock = call('TIME')
local ticks = clock[1] * 1000 * TICKS_PER_MS + floor(clock[2] * TICKS_PER_MS / 1000)
local time, ops = ticks / TICKS_PER_MS, cjson.decode(ARGV[3])
local reply, length, wrote = { ticks }, 1, false
${LAYOUT}
${FAST_PATH}
local function buildGeneralPath()
  local NEVER, min, max, builders = math.huge, math.min, math.max, {}
  local given = cjson.decode(ARGV[4])
  local holder, leaseMs = given[1], given[2]
  local function roundUp(value) return value > EPSILON and ceil(value - EPSILON) or 0 end
  local function roundDown(value) return value > 0 and floor(value + EPSILON) or 0 end
  ${[SLIDING_WINDOW, FIXED_WINDOW, TOKEN_BUCKET, LEAKY_BUCKET, PERIOD, WARM_UP, ROWS, COUNTERS, OPERATIONS].join('')}
  return perform, saveRows
end

local at, perform, saveRows = 1
while ops[at] == ${Op.terms} do at = at + 4 end
while ops[at] do
  local op = ops[at]
  if op <= ${Op.reserve} and admitFast(at) then
    at = at + 5
  elseif op == ${Op.inherit} and (rows[ops[at + 1]] or not rows[ops[at + 2]]) then
    at = at + 3
  else
    if not perform then perform, saveRows = buildGeneralPath() end
    at = perform(at)
  end
end
if saveRows then saveRows() end

if wrote then call('PSETEX', KEYS[1], ARGV[2], ARGV[1] .. cmsgpack.pack(reply)) end
return reply
`)
