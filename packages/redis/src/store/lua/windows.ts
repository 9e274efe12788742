// The Lua copies of the core's window algorithms. Each is a function that builds the algorithm, because Redis runs the whole
// script anew for every call and most calls need one algorithm only.

/** `row.a` is the count. */
export const FIXED_WINDOW = `
builders['fixed-window'] = function()
  local function delay(row, now, terms, limit, cost)
    if row.a + cost <= limit + EPSILON then return 0 end
    return cost > limit + EPSILON and NEVER or row.expiresAt - now
  end

  local function use(row, now, terms, limit, cost, forMs)
    if row.expiresAt == 0 then row.expiresAt = now + (forMs or terms.windowMs) end
    row.a = row.a + cost
    return row.expiresAt
  end

  local function refund(row, now, terms, limit, receipt)
    if math.abs(row.expiresAt - receipt) < 0.5 / TICKS_PER_MS then row.a = max(0, row.a - terms.cost) end
  end

  local function report(row, now, terms, limit)
    return roundDown(limit - row.a), row.a > EPSILON and roundUp(row.expiresAt - now) or 0, row.a
  end

  return delay, use, refund, report
end
`

/**
 * `row.a` is the total, `row.b` the newest cell's count and `row.c` the oldest cell's expiry. Older cells stay packed in
 * `row.list`, as pairs of expiry and count, so that a call costs the same however many there are.
 */
export const SLIDING_WINDOW = `
builders['sliding-window'] = function()
  local function sameCell(row, terms, oneAt, otherAt)
    local cellsPerMs = terms.cells / terms.windowMs
    return floor((oneAt + row.origin) * cellsPerMs) == floor((otherAt + row.origin) * cellsPerMs)
  end

  local function dropSpentCells(row, now)
    for at = 1, #row.list, PAIR_BYTES do
      local expiresAt, count = struct.unpack(PAIR, row.list, at)
      if expiresAt > now and count >= EPSILON then
        row.list, row.c = row.list:sub(at), expiresAt
        return
      end
      row.a = row.a - count
    end
    row.list, row.a, row.c = '', row.b, row.expiresAt
  end

  local function delay(row, now, terms, limit, cost)
    if row.c <= now and row.expiresAt ~= 0 then dropSpentCells(row, now) end
    local excess = row.a + cost - limit
    if excess <= EPSILON then return 0 end
    if cost > limit + EPSILON then return NEVER end
    for at = 1, #row.list, PAIR_BYTES do
      local expiresAt, count = struct.unpack(PAIR, row.list, at)
      excess = excess - count
      if excess <= EPSILON then return expiresAt - now end
    end
    return row.expiresAt - now
  end

  local function addToOlderCell(row, terms, expiresAt, cost)
    local list, at, replaced = row.list, 1, 0
    while at <= #list do
      local cellAt, count = struct.unpack(PAIR, list, at)
      if sameCell(row, terms, cellAt, expiresAt) then expiresAt, cost, replaced = max(cellAt, expiresAt), cost + count, PAIR_BYTES end
      if replaced > 0 or cellAt > expiresAt then break end
      at = at + PAIR_BYTES
    end
    row.list = list:sub(1, at - 1) .. struct.pack(PAIR, expiresAt, cost) .. list:sub(at + replaced)
    if at == 1 then row.c = expiresAt end
  end

  -- Only a write-back or a reservation gives forMs. So the newest cell may lie after this call's own.
  local function use(row, now, terms, limit, cost, forMs)
    local expiresAt = now + (forMs or terms.windowMs)
    if (row.expiresAt - expiresAt) * terms.cells > terms.windowMs then
      addToOlderCell(row, terms, expiresAt, cost)
      row.a = row.a + cost
      return expiresAt - terms.windowMs
    end
    expiresAt = max(expiresAt, row.expiresAt)
    if row.b > 0 and not sameCell(row, terms, row.expiresAt, expiresAt) then
      row.list, row.b = row.list .. struct.pack(PAIR, row.expiresAt, row.b), 0
    elseif row.c == row.expiresAt then
      row.c = expiresAt
    end
    row.expiresAt, row.a, row.b = expiresAt, row.a + cost, row.b + cost
    return expiresAt - terms.windowMs
  end

  local function refund(row, now, terms, limit, chargedAt)
    local receipt = chargedAt + terms.windowMs
    if receipt <= now then return end
    local list, amount = row.list, 0
    if sameCell(row, terms, row.expiresAt, receipt) then
      amount = min(terms.cost, row.b)
      row.b = row.b - amount
    else
      for at = #list - PAIR_BYTES + 1, 1, -PAIR_BYTES do
        local expiresAt, count = struct.unpack(PAIR, list, at)
        if sameCell(row, terms, expiresAt, receipt) then
          amount = min(terms.cost, count)
          row.list = list:sub(1, at - 1) .. struct.pack(PAIR, expiresAt, count - amount) .. list:sub(at + PAIR_BYTES)
          break
        end
      end
    end
    row.a = row.a - amount
    if list ~= '' then dropSpentCells(row, now) end
  end

  local function report(row, now, terms, limit)
    return roundDown(limit - row.a), row.a > EPSILON and roundUp(row.c - now) or 0, max(0, row.a)
  end

  return delay, use, refund, report
end
`
