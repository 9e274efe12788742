import { KEPT_PERIODS, MAX_CREDIT_IDS, MAX_NOTICES, PENDING_CREDIT_MS } from '@spillway/core/store'
import { CREDIT_RESULTS } from '../protocol'

const [APPLIED, REPEATED, FULL] = CREDIT_RESULTS.keys()

/**
 * The Lua copy of the core's calendar period, with the same list. `row.a` is what has been used, `row.b` the
 * period's end and `row.c` its credit. `terms.call` is the list that stands in place of the cost.
 */
export const PERIOD = `
builders.period = function()
  local DATE, STARTS_AT, ENDS_AT, NEXT_ENDS_AT, BEGAN_ENDS_AT, BEGAN_SERIAL, WITHDRAWN = 2, 3, 4, 5, 6, 7, 8
  local period = {}

  local function isOpen(row, terms) return terms.call[DATE] < row.b end
  local function usedIn(row, terms) return isOpen(row, terms) and row.a or 0 end

  local function headOf(row)
    if row.list == '' then return 0, 0 end
    local startsAt, serial = struct.unpack(PAIR, row.list)
    return startsAt, serial
  end

  -- The entries that pass a test, packed. Also their number, and the value of the last.
  local function entries(row, test)
    local kept, last = {}, nil
    for at = PAIR_BYTES + 1, #row.list, PAIR_BYTES do
      local kind, value = struct.unpack(PAIR, row.list, at)
      local result = test(kind, value)
      if result then kept[#kept + 1], last = struct.pack(PAIR, kind, result == true and value or result), value end
    end
    return table.concat(kept), #kept, last
  end

  local function creditIn(row, terms)
    if isOpen(row, terms) then return row.c end
    return select(3, entries(row, function(kind) return kind == 0 end)) or 0
  end

  local function endOf(row, terms)
    if isOpen(row, terms) then return row.b end
    return terms.call[row.b > terms.call[STARTS_AT] and NEXT_ENDS_AT or ENDS_AT]
  end

  local function open(row, now, terms)
    local date, endsAt = terms.call[DATE], endOf(row, terms)
    local keptUntil = endsAt + ${KEPT_PERIODS} * terms.windowMs
    local head = struct.pack(PAIR, max(terms.call[STARTS_AT], row.b), select(2, headOf(row)) + 1)
    local ids = entries(row, function(kind, untilDate)
      return kind < 0 and untilDate > date and (untilDate == NEVER and keptUntil or true)
    end)
    row.c = creditIn(row, terms)
    row.expiresAt, row.a, row.b, row.list = now + keptUntil - date, 0, endsAt, head .. ids
  end

  function period.limit(row, terms) return terms.limit + creditIn(row, terms) end

  function period.isOutdated(row, terms)
    local endsAt, serial = terms.call[BEGAN_ENDS_AT], terms.call[BEGAN_SERIAL]
    if endsAt == 0 or row.list == '' then return false end
    local startsAt, latest = headOf(row)
    return endsAt <= startsAt or (serial > 0 and serial < latest)
  end

  local function noteShares(row, terms, limit, isSpent)
    local notices = 0
    for i, share in ipairs(terms.notifyAt) do
      local isReached = (row.a > 0 and row.a + EPSILON >= share * limit) or (share == 1 and isSpent)
      if isReached and entries(row, function(kind, under) return kind == share and under == terms.limit end) == '' then
        local extra = select(2, entries(row, function(kind) return kind > 0 end)) + 1 - ${MAX_NOTICES}
        local kept = entries(row, function(kind)
          if kind > 0 then extra = extra - 1 end
          return kind <= 0 or extra < 0
        end)
        row.list = row.list:sub(1, PAIR_BYTES) .. kept .. struct.pack(PAIR, share, terms.limit)
        notices, row.changed = notices + 2 ^ (i - 1), true
      end
    end
    return notices
  end

  -- What an answer has besides. With mayNotify, it notes the shares that the call is the first to reach.
  function period.answer(row, terms, limit, mayNotify, isSpent)
    local opened = isOpen(row, terms)
    local notices = mayNotify and opened and terms.notifyAt and noteShares(row, terms, limit, isSpent) or 0
    return { endOf(row, terms), select(2, headOf(row)) + (opened and 0 or 1), notices }
  end

  function period.credit(row, terms, id)
    local date, opened = terms.call[DATE], isOpen(row, terms)
    if entries(row, function(kind, untilDate) return kind < 0 and kind == id and untilDate > date end) ~= '' then return ${REPEATED} end
    local ids, count = entries(row, function(kind, untilDate) return kind < 0 and untilDate > date end)
    if id ~= 0 and count >= ${MAX_CREDIT_IDS} then return ${FULL} end
    if id ~= 0 then ids = ids .. struct.pack(PAIR, id, opened and row.b + ${KEPT_PERIODS} * terms.windowMs or NEVER) end
    local head, credit = struct.pack(PAIR, headOf(row)), creditIn(row, terms) + terms.cost
    if opened then
      row.c, row.list = credit, head .. entries(row, function(kind) return kind == 0 end) .. ids
    else
      row.expiresAt = row.now + ${PENDING_CREDIT_MS}
      row.list = head .. entries(row, function(kind) return kind > 0 end) .. struct.pack(PAIR, 0, credit) .. ids
    end
    row.changed = true
    return ${APPLIED}
  end

  function period.close(row)
    if row.list == '' then return end
    local startsAt, serial = headOf(row)
    row.a, row.b, row.c, row.list = 0, 0, 0, struct.pack(PAIR, startsAt, serial + 1) .. row.list:sub(PAIR_BYTES + 1)
  end

  local function delay(row, now, terms, limit, cost)
    if usedIn(row, terms) + cost <= limit + EPSILON then return 0 end
    return cost > terms.limit + EPSILON and NEVER or endOf(row, terms) - terms.call[DATE]
  end

  local function use(row, now, terms, limit, cost)
    if not isOpen(row, terms) then open(row, now, terms) end
    row.a = row.a + cost
    return now - row.skew
  end

  local function refund(row, now, terms)
    if row.b ~= terms.call[BEGAN_ENDS_AT] or select(2, headOf(row)) ~= terms.call[BEGAN_SERIAL] then return end
    row.a = max(0, row.a - terms.cost)
    for i, share in ipairs(terms.call[WITHDRAWN] > 0 and terms.notifyAt or {}) do
      if floor(terms.call[WITHDRAWN] / 2 ^ (i - 1)) % 2 == 1 then
        row.list = row.list:sub(1, PAIR_BYTES) .. entries(row, function(kind, under) return kind ~= share or under ~= terms.limit end)
      end
    end
  end

  local function report(row, now, terms, limit)
    local used = usedIn(row, terms)
    return roundDown(limit - used), endOf(row, terms) - terms.call[DATE], used
  end

  return delay, use, refund, report, period
end
`
