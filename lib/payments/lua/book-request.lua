-- Books the next free moment for a request to a provider, unless that is too far off.
-- KEYS: the next free moment
-- ARGV: the time between two requests in ms, the longest wait in ms
-- Returns how many ms to wait, or -1 if nothing was booked.
local time = redis.call("TIME")
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local wait = math.max((tonumber(redis.call("GET", KEYS[1])) or 0) - now, 0)
if wait > tonumber(ARGV[2]) then return -1 end
local untilNext = wait + tonumber(ARGV[1])
redis.call("SET", KEYS[1], now + untilNext, "PX", untilNext)
return wait
