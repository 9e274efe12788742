/** The Lua copy of the core's warm-up. It keeps `row.warmth`. */
export const WARM_UP = `
builders.warmUp = function()
  local function stepMsOf(terms)
    return min(terms.windowMs, terms.warmUpMs, max(1000, terms.warmUpMs / 10))
  end

  local function allowance(terms, progress)
    if progress > 1 - 1e-9 then return terms.limit end
    local squared = terms.coldFactor * terms.coldFactor
    return max(terms.limit / math.sqrt(squared - (squared - 1) * progress), min(terms.limit, 1))
  end

  local function warmLimit(row, terms)
    local warmth, stepMs = row.warmth, stepMsOf(terms)
    if not warmth then return allowance(terms, 0) end
    local steps = floor((row.now - warmth.stepStartedAt) / stepMs)
    if steps >= 1 then
      local demand, cold = warmth.demand * terms.windowMs / stepMs, terms.limit / terms.coldFactor
      local gain = demand >= cold and min(1, demand / allowance(terms, warmth.progress)) or demand / cold - 1
      local stepShare = stepMs / terms.warmUpMs
      warmth.progress = max(0, min(1, warmth.progress + gain * stepShare) - (steps - 1) * stepShare)
      warmth.stepStartedAt, warmth.demand, row.changed = warmth.stepStartedAt + steps * stepMs, 0, true
    end
    return allowance(terms, warmth.progress)
  end

  local function addDemand(row, terms, demand)
    local warmth = row.warmth or { progress = 0, stepStartedAt = row.now, demand = 0 }
    warmth.demand, warmth.expiresAt = warmth.demand + demand, row.now + terms.warmUpMs + 2 * stepMsOf(terms)
    row.warmth, row.changed = warmth, true
  end

  local function refusedWhileWarming(row, terms, limit, retryAfterMs)
    if retryAfterMs == NEVER and (limit == terms.limit or terms.cost > terms.burst) then return NEVER end
    if terms.mode ~= 'check' then addDemand(row, terms, NEVER) end
    return retryAfterMs == NEVER and stepMsOf(terms) or retryAfterMs
  end

  return { limit = warmLimit, addDemand = addDemand, refused = refusedWhileWarming }
end
`
