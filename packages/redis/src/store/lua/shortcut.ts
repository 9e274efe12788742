import { Flag } from '../protocol'

/**
 * The commonest operation of all, in one pass: calls that fit a plain sliding window. For any other it changes nothing
 * and gives false. It exists because Redis builds a script's functions and tables anew for each call, which costs more
 * than deciding does.
 */
export const SHORTCUT = `
local function admitPlainly(i, times, terms)
  local value, limit, windowMs, cells = rows[i], terms[2], terms[3], terms[4]
  local origin, skew, writtenAt, keptUntil, newestAt, total, newest, oldestAt, extrasBytes, at = floor(time) - 1, 0, 0, 0, 0, 0, 0, 0, 0, 1
  if value then
    origin, skew, writtenAt, keptUntil, newestAt, total, newest, oldestAt, extrasBytes, at = struct.unpack(HEAD, value)
  end
  local now, cost, cellsPerMs, headBytes = time - origin, terms[5] * times, cells / windowMs, at - 1
  if extrasBytes > 0 or skew > 0 or now < writtenAt or (value and newestAt <= now) then return false end

  local spent = value and oldestAt <= now
  while spent do
    if at > #value then
      total, oldestAt = newest, newestAt
      break
    end
    local expiresAt, count = struct.unpack(PAIR, value, at)
    oldestAt, spent = expiresAt, expiresAt <= now or count < EPSILON
    if spent then total, at = total - count, at + PAIR_BYTES end
  end
  total = total + cost
  if total > limit then return false end

  local expiresAt, closed = now + windowMs, ''
  if newest > 0 and floor((newestAt + origin) * cellsPerMs) ~= floor((expiresAt + origin) * cellsPerMs) then
    closed, newest = struct.pack(PAIR, newestAt, newest), 0
  elseif oldestAt == newestAt then
    oldestAt = expiresAt
  end
  -- The key is kept to the end of its newest cell, so that later calls in that cell change its head alone.
  local inPlace = expiresAt <= keptUntil and closed == '' and at == headBytes + 1
  if not inPlace then keptUntil = expiresAt + 1 / cellsPerMs end
  local head = struct.pack(HEAD, origin, 0, now, keptUntil, expiresAt, total, newest + cost, oldestAt, 0)
  if inPlace then redis.call('SETRANGE', KEYS[i], '0', head)
  else keep(KEYS[i], keptUntil - now, head .. (value and value:sub(at) or '') .. closed) end

  reply[length + 1] = ${Flag.held} + ${Flag.call} * times
  reply[length + 2], reply[length + 3] = floor(limit - total + EPSILON), ceil(oldestAt - now - EPSILON)
  rows[i], length, wrote = nil, length + 3, true
  return true
end
`
