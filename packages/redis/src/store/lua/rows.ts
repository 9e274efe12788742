/**
 * A key's value is one packed string. Its head is `origin`, `skew`, when it was written, until when Redis keeps it,
 * the four numbers of the core's key table, and the size of what follows: its bans, warmth and leases, if it has any.
 * The algorithm's list of pairs comes last. Format 1 had this layout alone.
 *
 * Most keys are seen once. A new window's row is short: when it was written, its count, and how long that counts. Redis
 * keeps 12 bytes in its smallest string.
 *
 * A row has a time of its own. It counts from `origin`, just before the key was made or reset, since a double cannot tell fine fractions
 * of a millisecond apart at the size of a Unix time. And it never goes back: when Redis's clock does, `skew` grows.
 */
export const LAYOUT = `
local HEAD, PAIR, PAIR_BYTES, SHORT, SHORT_BYTES = '<ddddddddI4', '<dd', 16, '<I4I3BI4', 12

-- Redis counts expiry in whole milliseconds, from a moment just before TIME was read.
local function keep(key, lifeMs, value)
  call('PSETEX', key, string.format('%d', floor(lifeMs < 1e13 and lifeMs + 2 or 1e13)), value)
end

local function saveShort(key, forMs, count)
  if count > 255 or count % 1 ~= 0 or forMs >= 2 ^ 32 or forMs % 1 ~= 0 then return false end
  keep(key, forMs, struct.pack(SHORT, ticks % 2 ^ 32, floor(ticks / 2 ^ 32), count, forMs))
  return true
end

local function unpackHead(value)
  if #value > SHORT_BYTES then return struct.unpack(HEAD, value) end
  local low, high, count, forMs = struct.unpack(SHORT, value)
  local writtenAt = (high * 2 ^ 32 + low) / TICKS_PER_MS
  local origin = floor(writtenAt) - 1
  local expiresAt = writtenAt - origin + forMs
  return origin, 0, writtenAt - origin, expiresAt, expiresAt, count, count, expiresAt, 0, SHORT_BYTES + 1
end
`

/** Unpacks a value, leaving out what has expired, and packs it again. */
export const ROWS = `
local function load(value)
  local origin, skew, writtenAt, _, expiresAt, a, b, c, extrasBytes, at = floor(time) - 1, 0, 0, 0, 0, 0, 0, 0, 0, 1
  if value then origin, skew, writtenAt, _, expiresAt, a, b, c, extrasBytes, at = unpackHead(value) end
  local now = time - origin + skew
  local row = {
    origin = origin, skew = skew, now = now, expiresAt = expiresAt, a = a, b = b, c = c,
    list = value and value:sub(at + extrasBytes) or '', changed = false, isNew = not value,
  }
  if now < writtenAt then row.skew, row.now, row.changed = skew + writtenAt - now, writtenAt, true end
  if extrasBytes > 0 then
    local bannedUntil, warmth, leases, manualBanUntil, pastBans = cmsgpack.unpack(value:sub(at, at + extrasBytes - 1))
    if bannedUntil and bannedUntil > row.now then row.bannedUntil = bannedUntil end
    if manualBanUntil and manualBanUntil > row.now then row.manualBanUntil = manualBanUntil end
    if pastBans and pastBans.expiresAt > row.now then row.pastBans = pastBans end
    if warmth and warmth.expiresAt > row.now then row.warmth = warmth end
    for holder, lease in pairs(leases or {}) do
      if lease.expiresAt <= row.now then leases[holder] = nil end
    end
    row.leases = leases
  end
  return row
end

local function save(key, row)
  local expiresAt, extras = max(row.expiresAt, row.keptUntil or 0), ''
  if row.bannedUntil or row.warmth or row.leases or row.manualBanUntil or row.pastBans then
    expiresAt = max(expiresAt, row.bannedUntil or 0, row.warmth and row.warmth.expiresAt or 0)
    expiresAt = max(expiresAt, row.manualBanUntil or 0, row.pastBans and row.pastBans.expiresAt or 0)
    for _, lease in pairs(row.leases or {}) do expiresAt = max(expiresAt, lease.expiresAt) end
    extras = cmsgpack.pack(row.bannedUntil or false, row.warmth or false, row.leases or false, row.manualBanUntil or false, row.pastBans or false)
  end
  if expiresAt <= row.now then return call('DEL', key) end
  local isOneCell = row.list == '' and (row.b == 0 or (row.b == row.a and row.c == expiresAt))
  if row.isNew and isOneCell and extras == '' and saveShort(key, expiresAt - row.now, row.a) then return end
  local head = struct.pack(HEAD, row.origin, row.skew, row.now, expiresAt, row.expiresAt, row.a, row.b, row.c, #extras)
  keep(key, expiresAt - row.now, head .. extras .. row.list)
end

local function blank(row)
  row.expiresAt, row.a, row.b, row.c, row.list = 0, 0, 0, 0, ''
end
`
