-- Takes units for a batch of requests for one item.
-- KEYS: stock, units in flight, version, then each request's buyer note
-- ARGV: limit per buyer, life of a note in ms, life of the units in flight in ms, then each request's key and quantity
-- Returns one verdict per request: taken, known, limit, short, held, empty or unloaded.
local left = tonumber(string.match(redis.call("GET", KEYS[1]) or "", "^-?%d+$"))
local limit = tonumber(ARGV[1])
local inFlight = tonumber(redis.call("GET", KEYS[2])) or 0
local verdicts, taken = {}, 0

for i = 1, #KEYS - 3 do
  local note, field, quantity = KEYS[i + 3], "k:" .. ARGV[2 * i + 2], tonumber(ARGV[2 * i + 3])
  local noted = redis.call("HMGET", note, "units", field)
  local units = (tonumber(noted[1]) or 0) + quantity
  if noted[2] then
    verdicts[i] = "known"
  elseif not left then
    verdicts[i] = "unloaded"
  elseif units > limit then
    verdicts[i] = "limit"
  elseif left < quantity then
    local mayReturn = inFlight + taken
    if mayReturn > 0 and math.max(left, 0) + mayReturn >= quantity then
      verdicts[i] = "held"
    else
      verdicts[i] = (left <= 0 and mayReturn == 0) and "empty" or "short"
    end
  else
    redis.call("HSET", note, "units", units, field, quantity)
    redis.call("PEXPIRE", note, ARGV[2])
    left, taken = left - quantity, taken + quantity
    verdicts[i] = "taken"
  end
end

if taken > 0 then
  redis.call("DECRBY", KEYS[1], taken)
  redis.call("INCRBY", KEYS[2], taken)
  -- Never prolonged, or later buyers would keep a dead process's units in flight. Forgetting early only lets a gate be too high.
  if inFlight == 0 then redis.call("PEXPIRE", KEYS[2], ARGV[3]) end
  redis.call("INCR", KEYS[3])
  redis.call("PEXPIRE", KEYS[3], 60000)
end
return verdicts
