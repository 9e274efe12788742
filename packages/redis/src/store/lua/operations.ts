import { Flag, Op } from '../protocol'

/** Rows and terms are unpacked when first used. */
const LOOK_UP = `
local loaded, allTerms = {}, {}

local function rowAt(i)
  if not loaded[i] then
    if rows[i] == nil then rows[i] = call('GET', KEYS[i]) end
    loaded[i], rows[i] = load(rows[i]), true
  end
  return loaded[i]
end

-- The terms at a place in the operations, with the cost that follows them.
local function termsAt(at)
  local terms = allTerms[ops[at]]
  if not terms then
    local list = given[ops[at] + 2]
    terms = {
      limit = list[2], windowMs = list[3], cells = list[4], burst = list[5], reserve = list[6], banForMs = list[7],
      warmUpMs = list[8], coldFactor = list[9], leased = list[10], adds = list[11], mode = list[12], maxWaitMs = list[13],
      priority = list[14], dryRun = list[15], warmUp = list[8] > 0 and builders.warmUp(), decide = decideConcurrency,
      hasUnit = list[16], notifyAt = list[17], banStepsMs = list[18],
    }
    if list[1] ~= 'concurrency' then
      terms.decide, terms.delay, terms.use, terms.refund, terms.report, terms.period = decideRate, builders[list[1]]()
      terms.tellsUsed = terms.hasUnit or terms.period or terms.mode ~= 'take'
    end
    allTerms[ops[at]] = terms
  end
  terms.cost = ops[at + 1]
  if terms.period then terms.call, terms.cost = terms.cost, terms.cost[1] end
  return terms
end
`

const ANSWERS = `
-- Redis would cut a number down to an integer, so any other goes as text.
local function put(number)
  length = length + 1
  if number % 1 == 0 and number < 9e15 then reply[length] = number
  else reply[length] = number == NEVER and 'Infinity' or string.format('%.17g', number) end
end

local function answer(calls, row, terms, allowed, held, limit, remaining, resetMs, retryAfterMs, waitMs, receipt, used, ofPeriod)
  local at, flags = length + 1, ${Flag.call} * calls
  reply[at], reply[at + 1], length = 0, remaining, at + 1
  put(resetMs)
  receipt = held and receipt - row.now + row.skew or 0
  if not allowed then flags = flags + ${Flag.refused} put(retryAfterMs) end
  if receipt ~= 0 then flags = flags + ${Flag.receipt} put(receipt * TICKS_PER_MS) end
  if waitMs > 0 then flags = flags + ${Flag.waits} put(waitMs) end
  if limit ~= terms.limit then flags = flags + ${Flag.otherLimit} put(limit) end
  if terms.tellsUsed then flags = flags + ${Flag.used} put(used) end
  if ofPeriod then put(ofPeriod[1]) put(ofPeriod[2]) put(ofPeriod[3]) end
  if held then flags = flags + ${Flag.held} end
  if (terms.banForMs > 0 or row.manualBanUntil) and banLeftMs(row, terms) > 0 then flags = flags + ${Flag.banned} end
  reply[at] = flags
  return held
end
`

const TAKES = `
local function take(times, row, terms)
  if times > 1 and terms.adds and terms.cost > 0 and terms.cost % 1 == 0 then
    if row.expiresAt <= row.now then blank(row) end
    if terms.delay(row, row.now, terms, terms.limit, terms.cost * times) == 0 then
      return answer(times, row, terms, terms.decide(row, terms, terms.cost * times, true))
    end
  end
  for later = times - 1, 0, -1 do
    local flagsAt = length + 1
    if not answer(1, row, terms, terms.decide(row, terms, terms.cost, true)) then
      -- An answer that used nothing is the answer to all the rest.
      reply[flagsAt] = reply[flagsAt] + ${Flag.call} * later
      return
    end
  end
end

-- A cheap test that may give a false negative. If it passes, one pass decides on all the charges.
local function noneRefuses(first, last)
  for at = first, last, 3 do
    local row, terms = rowAt(ops[at]), termsAt(at + 1)
    if not terms.dryRun then
      if not terms.delay or terms.warmUp or terms.limit == 0 or terms.banForMs > 0 or row.manualBanUntil then return false end
      if row.expiresAt <= row.now then blank(row) end
      if terms.delay(row, row.now, terms, terms.limit, terms.cost + 1) > 0 then return false end
    end
  end
  return true
end

-- As in memory, the last charge is tried for real: if it passes too, only the others need a second look.
local function takeAll(mayCommit, first, last)
  if mayCommit and (first == last or noneRefuses(first, last)) then
    for at = first, last, 3 do
      local row, terms = rowAt(ops[at]), termsAt(at + 1)
      answer(1, row, terms, terms.decide(row, terms, terms.cost, true))
    end
    return
  end
  local answers = {}
  for at = first, last, 3 do
    local terms = termsAt(at + 1)
    answers[at] = { terms.decide(rowAt(ops[at]), terms, terms.cost, mayCommit and at == last) }
    mayCommit = mayCommit and (answers[at][1] or terms.dryRun)
  end
  for at = first, last, 3 do
    local row, terms = rowAt(ops[at]), termsAt(at + 1)
    if mayCommit and at < last then answers[at] = { terms.decide(row, terms, terms.cost, true) } end
    answer(1, row, terms, unpack(answers[at]))
  end
end
`

const CHANGES = `
local RELEASE_MS = 2000

local function report(row, terms, held, receipt)
  local period = terms.period
  local limit = period and period.limit(row, terms) or terms.limit
  local remaining, resetMs, used = terms.report(row, row.now, terms, limit)
  answer(1, row, terms, true, held, limit, remaining, resetMs, 0, 0, receipt, used, period and period.answer(row, terms, limit, held))
end

-- A write-back is counted whether it fits or not, and a reservation only if it fits in half the limit.
local function count(row, terms, forMs, reserves)
  if row.expiresAt <= row.now then blank(row) end
  if terms.period then
    if terms.period.isOutdated(row, terms) then return report(row, terms, false, 0) end
  elseif terms.limit == 0 or (terms.delay(row, row.now, terms, terms.limit / 2, terms.cost) > 0 and reserves) then
    return answer(1, row, terms, true, false, terms.limit, 0, 0, 0, 0, 0, 0)
  end
  local mode = terms.mode
  terms.mode, row.changed = mode == 'take' and 'record' or mode, true
  report(row, terms, true, terms.use(row, row.now, terms, terms.limit, terms.cost, forMs))
  terms.mode = mode
end

local function refund(row, terms, limit, chargedAt, receipt, releases)
  if row.expiresAt <= row.now then blank(row) end
  if releases then report(row, terms, false, 0) end
  if row.expiresAt == 0 or (releases and row.origin + 1 > chargedAt) then return end
  terms.refund(row, row.now, terms, limit, chargedAt - row.origin + receipt)
  row.changed = true
end

local function credit(row, terms, id)
  if row.expiresAt <= row.now then blank(row) end
  local result = terms.period.credit(row, terms, id)
  report(row, terms, false, 0)
  put(result)
end

local function liftBans(row, forgets)
  for _, each in ipairs({ row, row.bans }) do
    each.bannedUntil, each.manualBanUntil, each.changed = nil, nil, true
    if forgets then each.pastBans = nil end
  end
end

local function reset(row)
  blank(row)
  liftBans(row, true)
  -- It starts again with a new origin, and keeps that until older reservations have been handed back and ignored.
  if not (row.isNew or row.warmth or row.leases) then row.origin, row.skew, row.now, row.keptUntil = time - 1, 0, 1, RELEASE_MS end
end
`

/** `perform` carries out the operation at a place, and gives the place of the next. `saveRows` comes after the last. */
export const OPERATIONS = `${LOOK_UP}${ANSWERS}${TAKES}${CHANGES}
local function perform(at)
  local op = ops[at]
  if op == ${Op.takeAll} then
    local last = at + ops[at + 2] * 3
    takeAll(ops[at + 1] == 1, at + 3, last)
    return last + 3
  elseif op == ${Op.inherit} then
    rows[ops[at + 1]] = rows[ops[at + 2]]
    rowAt(ops[at + 1])
    return at + 3
  end
  local row = rowAt(ops[at + 1])
  if op == ${Op.take} then
    take(ops[at + 4], row, termsAt(at + 2))
    return at + 5
  elseif op == ${Op.record} or op == ${Op.reserve} then
    count(row, termsAt(at + 2), ops[at + 4], op == ${Op.reserve})
    return at + 5
  elseif op == ${Op.refund} or op == ${Op.release} then
    refund(row, termsAt(at + 2), ops[at + 4], ops[at + 5], ops[at + 6], op == ${Op.release})
    return at + 7
  elseif op == ${Op.lease} then
    lease(row, ops[at + 2], ops[at + 3], ops[at + 4])
    return at + 5
  elseif op == ${Op.ban} then
    ban(row, ops[at + 2], ops[at + 3])
    return at + 4
  elseif op == ${Op.manualBan} then
    if ops[at + 2] > 0 then row.manualBanUntil, row.changed = row.now + ops[at + 2], true else liftBans(row, false) end
    return at + 3
  elseif op == ${Op.credit} then
    credit(row, termsAt(at + 2), ops[at + 4])
    return at + 5
  elseif op == ${Op.closePeriod} then
    select(5, builders.period()).close(row)
    liftBans(row, true)
    return at + 2
  elseif op == ${Op.useBans} then
    -- Format 1 kept every ban in the row of its count.
    local ownMs = earnedLeftMs(row)
    row.bans = rowAt(ops[at + 2])
    ban(row, ownMs, 0)
    return at + 3
  end
  reset(row)
  return at + 2
end

local function saveRows()
  for i, row in pairs(loaded) do
    if row.changed then
      save(KEYS[i], row)
      wrote = true
    end
  end
end
`
