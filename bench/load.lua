-- wrk's script: sends a template filled in for one shopper after another, and counts the expected answers.
-- Arguments: the template's file, the cookies' file, the expected status, a text that the expected body has,
-- and the number of the first request. In the template, {n}, {address}, {cookie} and {id} are replaced.
local threads, parts, slots, cookies, ids = {}, {}, {}, {}, {}
local status, text, first, number
expected, other, sample = 0, 0, ""

function setup(thread) table.insert(threads, thread) end

function init(args)
  local template = io.open(args[1], "rb"):read("*a") .. "{end}"
  for literal, slot in template:gmatch("(.-){(%l+)}") do
    table.insert(parts, literal)
    table.insert(parts, "")
    if slot ~= "end" then slots[#parts] = slot end
  end
  for line in io.lines(args[2]) do
    local cookie, id = line:match("^([^\t]*)\t?(.*)$")
    table.insert(cookies, cookie)
    -- Padded, so that every body has the same length.
    table.insert(ids, string.format("%10s", id))
  end
  status, text, first = tonumber(args[3]), args[4], tonumber(args[5])
  number = first
end

local values = {}

function request()
  -- wrk asks for one request before it starts, and never sends it.
  local shopper = (number - first - 1) % #cookies + 1
  values.cookie, values.id = cookies[shopper], ids[shopper]
  values.n = string.format("%010d", number)
  values.address = string.format("10.%d.%d.%d", bit.band(bit.rshift(number, 16), 255), bit.band(bit.rshift(number, 8), 255), bit.band(number, 255))
  number = number + 1
  for index, slot in pairs(slots) do parts[index] = values[slot] end
  return table.concat(parts)
end

function response(got, _, body)
  if got == status and body:find(text, 1, true) then
    expected = expected + 1
  else
    other = other + 1
    sample = got .. " " .. body:sub(1, 120):gsub("[^%w%p ]", "?")
  end
end

function done(summary, latency)
  local thread, errors = threads[1], summary.errors
  io.write(string.format("result\t%d\t%d\t%d\t%d\t%d\t%f\t%s\n", summary.duration, thread:get("expected"),
    thread:get("other") + errors.connect + errors.read + errors.write + errors.timeout,
    latency:percentile(50), latency:percentile(99), os.clock(), thread:get("sample")))
end
