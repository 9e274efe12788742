/**
 * The Lua copies of the core's rate and concurrency counters. `decide` gives: allowed, held, limit, remaining, resetMs,
 * retryAfterMs, waitMs, the receipt, used, and a period's own numbers.
 *
 * What memory knows to be in flight or unsettled is here a lease for each holder, which ends unless it is renewed.
 */
export const COUNTERS = `
local UNSETTLED_RETRY_MS = 1000

local function leased(row)
  local total = 0
  for _, lease in pairs(row.leases or {}) do total = total + lease.cost end
  return total
end

local function lease(row, change, least, most)
  local leases = row.leases or {}
  local cost = max(least, min(most, (leases[holder] and leases[holder].cost or 0) + change))
  leases[holder] = cost > EPSILON and { cost = cost, expiresAt = row.now + leaseMs } or nil
  row.leases, row.changed = next(leases) and leases, true
end

local function decideConcurrency(row, terms, cost, commit)
  local limit, used = terms.limit, leased(row)
  local possible = limit > 0 and cost <= limit + EPSILON
  local allowed = terms.mode == 'record' or (possible and (cost == 0 or used + cost <= limit + EPSILON))
  local held = allowed and commit and terms.mode ~= 'check' and cost > 0
  if held then
    lease(row, cost, 0, NEVER)
    used = used + cost
  end
  return allowed, held, limit, roundDown(limit - used), 0, allowed and 0 or possible and 1000 or NEVER, 0, row.now
end

local function earnedLeftMs(row)
  local bans = row.bans or row
  return bans.bannedUntil and bans.bannedUntil - bans.now or 0
end

local function banLeftMs(row, terms)
  return max(terms.banForMs > 0 and earnedLeftMs(row) or 0, row.manualBanUntil and row.manualBanUntil - row.now or 0)
end

-- Where bans grow, their number is kept for countsMs after the latest has ended.
local function ban(row, forMs, countsMs)
  local bans = row.bans or row
  if forMs <= earnedLeftMs(row) then return end
  if countsMs > 0 then
    local past = bans.pastBans or { count = 0, expiresAt = 0 }
    if not bans.bannedUntil then past.count = past.count + 1 end
    past.expiresAt, bans.pastBans = max(past.expiresAt, bans.now + forMs + countsMs), past
  end
  bans.bannedUntil, bans.changed = bans.now + forMs, true
end

-- A ban that began in this batch may be lengthened by the rest of its decision.
local function earnBan(row, terms)
  local bans, steps = row.bans or row, terms.banStepsMs
  if bans.bannedUntil and not bans.banIsNew then return end
  local count = (bans.pastBans and bans.pastBans.count or 0) + (bans.bannedUntil and 0 or 1)
  ban(row, steps and steps[max(1, min(count, #steps))] or terms.banForMs, steps and terms.banForMs or 0)
  bans.banIsNew = true
end

local function decideRate(row, terms, cost, commit)
  local now, mode, limit, warmUp, period = row.now, terms.mode, terms.limit, terms.warmUp, terms.period
  local isForced = mode == 'record' or mode == 'overdraw'
  if row.expiresAt <= now then blank(row) end
  if period then limit = period.limit(row, terms)
  elseif limit == 0 then return isForced, false, 0, 0, 0, isForced and 0 or NEVER, 0, 0, 0
  elseif warmUp then limit = warmUp.limit(row, terms) end

  local least = cost == 0 and terms.hasUnit and max(10 * EPSILON, limit * 2 ^ -50) or 0
  local delayMs = terms.delay(row, now, terms, limit, cost + least)
  if cost + least == 0 then delayMs = 0 end
  local retryAfterMs = delayMs - terms.maxWaitMs
  if retryAfterMs > EPSILON and warmUp then retryAfterMs = warmUp.refused(row, terms, limit, retryAfterMs) end
  local over = retryAfterMs > EPSILON and retryAfterMs ~= NEVER
  local mayYetFit = over and terms.leased and leased(row) > 0
    and terms.delay(row, now, terms, limit, terms.cost + least - leased(row)) - terms.maxWaitMs <= EPSILON
  if mayYetFit then retryAfterMs = min(retryAfterMs, UNSETTLED_RETRY_MS) end
  if terms.banForMs > 0 and over and not mayYetFit and mode == 'take' then earnBan(row, terms) end
  local bannedMs = (terms.banForMs > 0 or row.manualBanUntil) and banLeftMs(row, terms) or 0
  if bannedMs > 0 then retryAfterMs = max(bannedMs, retryAfterMs) end
  local allowed, counts = retryAfterMs <= EPSILON or isForced, cost > 0
  if period then counts = not period.isOutdated(row, terms) end
  local held, receipt = allowed and commit and mode ~= 'check' and counts, 0
  if held then
    receipt, row.changed = terms.use(row, now, terms, limit, cost), true
    if warmUp then warmUp.addDemand(row, terms, cost) end
    if terms.leased then lease(row, cost, 0, NEVER) end
  end

  local remaining, resetMs, used = terms.report(row, now, terms, limit)
  local isSpent = period and mode == 'take' and delayMs > 0 and not mayYetFit and cost <= limit + EPSILON
  local ofPeriod = period and period.answer(row, terms, limit, held or isSpent, isSpent)
  if mayYetFit then resetMs = min(resetMs, UNSETTLED_RETRY_MS) end
  if allowed then
    local waits = delayMs > EPSILON and mode == 'take' and not terms.dryRun
    return true, held, limit, remaining, resetMs, 0, waits and delayMs or 0, receipt, used, ofPeriod
  end
  if bannedMs > 0 then remaining, resetMs = 0, roundUp(bannedMs) end
  return false, false, limit, remaining, resetMs, roundUp(retryAfterMs), 0, 0, used, ofPeriod
end
`
