-- Sets an item's gate to MySQL's count, provided nothing is in flight and nothing moved since that was read.
-- KEYS: stock, units in flight, version
-- ARGV: the version as it was before MySQL was read ("" for none), the count, the gate's life in seconds
-- Returns loaded, same, corrected, busy or raced.
local stock = redis.call("GET", KEYS[1])
if stock then
  if stock == ARGV[2] then return "same" end
  if redis.call("EXISTS", KEYS[2]) == 1 then return "busy" end
  if (redis.call("GET", KEYS[3]) or "") ~= ARGV[1] then return "raced" end
end
-- A missing gate loads even mid-rush. It may then be too high, which MySQL catches.
redis.call("SET", KEYS[1], ARGV[2], "EX", ARGV[3])
redis.call("INCR", KEYS[3])
redis.call("PEXPIRE", KEYS[3], 60000)
return stock and "corrected" or "loaded"
