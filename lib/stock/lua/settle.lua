-- Ends the flight of units that reserve took for one item, and forgets the requests that made no order.
-- KEYS: stock, units in flight, version, then the buyer note of each request to forget
-- ARGV: units that are no longer in flight, units to give back, then the key of each request to forget
-- Returns nothing.
if redis.call("DECRBY", KEYS[2], ARGV[1]) <= 0 then redis.call("DEL", KEYS[2]) end
if tonumber(ARGV[2]) > 0 and redis.call("EXISTS", KEYS[1]) == 1 then redis.call("INCRBY", KEYS[1], ARGV[2]) end
redis.call("INCR", KEYS[3])
redis.call("PEXPIRE", KEYS[3], 60000)

for i = 4, #KEYS do
  local field = "k:" .. ARGV[i - 1]
  local quantity = redis.call("HGET", KEYS[i], field)
  if quantity then
    redis.call("HDEL", KEYS[i], field)
    redis.call("HINCRBY", KEYS[i], "units", -tonumber(quantity))
  end
end
