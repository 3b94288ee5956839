-- Reads a batch of sessions. KEYS: each one's account. ARGV: each one's field.
-- Returns two values per session: the account's copy, and the session's state.
local found = {}
for i, account in ipairs(KEYS) do
  found[2 * i - 1], found[2 * i] = unpack(redis.call("HMGET", account, "shopper", ARGV[i]))
end
return found
