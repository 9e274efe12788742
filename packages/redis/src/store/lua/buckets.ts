// The Lua copies of the core's bucket algorithms.

/** `row.a` is the tokens that are missing, `row.b` when they were counted, and `row.c` when the bucket was last full. */
export const TOKEN_BUCKET = `
builders['token-bucket'] = function()
  local function size(terms, limit)
    if limit == terms.limit then return terms.burst end
    return max(terms.burst * limit / terms.limit, min(terms.burst, 1))
  end

  local function usable(terms, limit)
    if terms.priority or terms.reserve == 0 then return size(terms, limit) end
    return max(size(terms, limit) * (1 - terms.reserve / terms.burst), min(terms.burst - terms.reserve, 1))
  end

  local function missing(row, now, msPerToken)
    return max(0, row.a - (now - row.b) / msPerToken)
  end

  local function setMissing(row, now, msPerToken, tokens)
    row.a, row.b, row.expiresAt = tokens, now, now + tokens * msPerToken
  end

  local function delay(row, now, terms, limit, cost)
    local room, msPerToken = usable(terms, limit), terms.windowMs / limit
    if cost > room + EPSILON then return NEVER end
    local shortfall = missing(row, now, msPerToken) + cost - room
    return shortfall > EPSILON and shortfall * msPerToken or 0
  end

  local function use(row, now, terms, limit, cost)
    local msPerToken = terms.windowMs / limit
    local before = missing(row, now, msPerToken)
    if before == 0 then row.c = now end
    setMissing(row, now, msPerToken, terms.mode == 'record' and min(before + cost, size(terms, limit)) or before + cost)
    return now
  end

  local function refund(row, now, terms, limit, receipt)
    if row.c > receipt then return end
    local msPerToken = terms.windowMs / limit
    setMissing(row, now, msPerToken, max(0, missing(row, now, msPerToken) - terms.cost))
  end

  local function report(row, now, terms, limit)
    local msPerToken = terms.windowMs / limit
    local used = missing(row, now, msPerToken)
    local tokens = usable(terms, limit) - used
    local remaining = roundDown(tokens)
    return remaining, roundUp(min(used, remaining + 1 - tokens) * msPerToken), used
  end

  return delay, use, refund, report
end
`

/**
 * The bookings end at `row.expiresAt`. `row.a` is the limit at the latest booking, and `row.b` its time. `row.list` holds
 * the gaps that refunds left, as pairs of start and end.
 */
export const LEAKY_BUCKET = `
builders['leaky-bucket'] = function()
  local MAX_GAPS = 64

  local function isRaised(row, terms) return row.a ~= 0 and row.a < terms.limit end

  local function bookedUntil(row, terms)
    return isRaised(row, terms) and row.b + (row.expiresAt - row.b) * row.a / terms.limit or row.expiresAt
  end

  local function firstGap(row, terms, now, lengthMs)
    local gaps = isRaised(row, terms) and '' or row.list
    for at = 1, #gaps, PAIR_BYTES do
      local from, to = struct.unpack(PAIR, gaps, at)
      if to - max(from, now) >= lengthMs - EPSILON then return from, to, at end
    end
  end

  local function delay(row, now, terms, limit, cost)
    if cost > max(terms.limit, 1) + EPSILON then return NEVER end
    local endAt = bookedUntil(row, terms)
    if cost < terms.cost then return max(0, endAt - (terms.cost - cost) * terms.windowMs / limit - now) end
    return max(0, (firstGap(row, terms, now, cost * terms.windowMs / limit) or endAt) - now)
  end

  local function use(row, now, terms, limit, cost)
    local lengthMs = cost * terms.windowMs / limit
    if isRaised(row, terms) then row.list = '' end
    row.expiresAt, row.a, row.b = bookedUntil(row, terms), terms.limit, now
    local from, to, at = firstGap(row, terms, now, lengthMs)
    local startAt = max(from or row.expiresAt, now)
    if from then
      row.list = row.list:sub(1, at - 1) .. struct.pack(PAIR, startAt + lengthMs, to) .. row.list:sub(at + PAIR_BYTES)
    else
      row.expiresAt = startAt + lengthMs
    end
    return startAt
  end

  local function refund(row, now, terms, limit, startAt)
    local endAt = startAt + terms.cost * terms.windowMs / limit
    if row.a > terms.limit or endAt <= now or endAt > row.expiresAt + EPSILON then return end
    local before, after = '', ''
    for at = 1, #row.list, PAIR_BYTES do
      local from, to = struct.unpack(PAIR, row.list, at)
      if to - max(from, now) > EPSILON then
        if to < startAt - EPSILON then before = before .. struct.pack(PAIR, from, to)
        elseif from > endAt + EPSILON then after = after .. struct.pack(PAIR, from, to)
        else startAt, endAt = min(from, startAt), max(to, endAt) end
      end
    end
    if endAt >= row.expiresAt - EPSILON then row.expiresAt = startAt
    elseif #before + #after < MAX_GAPS * PAIR_BYTES then before = before .. struct.pack(PAIR, startAt, endAt) end
    row.list = before .. after
  end

  local function report(row, now, terms, limit)
    local intervalMs, backlogMs = terms.windowMs / limit, max(0, bookedUntil(row, terms) - now)
    local places = (terms.maxWaitMs - backlogMs) / intervalMs + 1
    local remaining = min(roundDown(places), max(1, roundDown(limit)))
    return remaining, roundUp(min(backlogMs, (roundDown(places) + 1 - places) * intervalMs)), backlogMs / intervalMs
  end

  return delay, use, refund, report
end
`
