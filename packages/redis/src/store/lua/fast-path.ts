import { Flag, Op } from '../protocol'

/**
 * The commonest operations of all, in one pass: calls, or a reservation, that fit a plain sliding window. For any other it
 * changes nothing and gives false. It exists because Redis builds a script's functions and tables anew for each call, which
 * costs more than deciding does.
 */
export const FAST_PATH = `
local function admitFast(opAt)
  local i, termsAt, cost, times = ops[opAt + 1], ops[opAt + 2] * 4, ops[opAt + 3], ops[opAt + 4]
  local value, limit, windowMs, cells = rows[i], ops[termsAt - 2], ops[termsAt - 1], ops[termsAt]
  if value == true or limit == 0 or cost == 0 or cost % 1 ~= 0 then return false end
  if value == nil then value = call('GET', KEYS[i]) end
  local forMs, ceiling = windowMs, limit
  if ops[opAt] == ${Op.reserve} then forMs, ceiling, times = times, limit / 2, 1 end
  cost = cost * times

  local total, resetMs, aheadMs = cost, forMs, forMs - windowMs
  if not value then
    if cost > ceiling or not saveShort(KEYS[i], forMs, cost) then return false end
  else
    local origin, skew, writtenAt, keptUntil, newestAt, used, newest, oldestAt, extrasBytes, at = unpackHead(value)
    local now, cellsPerMs, headBytes = time - origin, cells / windowMs, at - 1
    local expiresAt, closed = now + forMs, ''
    if extrasBytes > 0 or skew > 0 or now < writtenAt or newestAt <= now or (newestAt - expiresAt) * cellsPerMs > 1 then
      return false
    end
    local spent = oldestAt <= now
    while spent do
      if at > #value then
        used, oldestAt = newest, newestAt
        break
      end
      local cellAt, count = struct.unpack(PAIR, value, at)
      oldestAt, spent = cellAt, cellAt <= now or count < EPSILON
      if spent then used, at = used - count, at + PAIR_BYTES end
    end
    total = used + cost
    if total > ceiling then return false end

    -- A reservation has opened a cell ahead of time.
    if expiresAt < newestAt then expiresAt = newestAt end
    if newest > 0 and floor((newestAt + origin) * cellsPerMs) ~= floor((expiresAt + origin) * cellsPerMs) then
      closed, newest = struct.pack(PAIR, newestAt, newest), 0
    elseif oldestAt == newestAt then
      oldestAt = expiresAt
    end
    -- The key is kept to the end of its newest cell, so that later calls in that cell change its head alone.
    local inPlace = expiresAt <= keptUntil and closed == '' and at == headBytes + 1 and #value > SHORT_BYTES
    if not inPlace then keptUntil = expiresAt + 1 / cellsPerMs end
    local head = struct.pack(HEAD, origin, 0, now, keptUntil, expiresAt, total, newest + cost, oldestAt, 0)
    if inPlace then call('SETRANGE', KEYS[i], '0', head)
    else keep(KEYS[i], keptUntil - now, head .. value:sub(at) .. closed) end
    resetMs, aheadMs = oldestAt - now, expiresAt - now - windowMs
  end

  reply[length + 1] = ${Flag.held} + ${Flag.call} * times + (aheadMs > 0 and ${Flag.receipt} or 0)
  reply[length + 2], reply[length + 3] = floor(limit - total + EPSILON), ceil(resetMs - EPSILON)
  rows[i], length, wrote = nil, length + 3, true
  if aheadMs > 0 then reply[length + 1], length = aheadMs * TICKS_PER_MS, length + 1 end
  return true
end
`
