-- Makes Lua's library safe and repeatable, and adds `require` and `wait`. It runs once, before any script.
local host = ...
local error, pcall, rawequal, rawget, type = error, pcall, rawequal, rawget, type
local create, resume, close = coroutine.create, coroutine.resume, coroutine.close
local running, status, yield, isyieldable = coroutine.running, coroutine.status, coroutine.yield, coroutine.isyieldable
local has_been_stopped = host.has_been_stopped
-- Under their own names, which Lua puts in its messages.
local plain = {
  load = load, collectgarbage = collectgarbage, setmetatable = setmetatable, xpcall = xpcall,
  rep = string.rep, move = table.move,
}

-- Nothing that reaches files, or that runs where the limits cannot stop it.

dofile, loadfile, string.dump = nil, nil, nil

function load(chunk, name, _, ...)
  if select("#", ...) == 0 then return plain.load(chunk, name, "t", host.own_globals()) end
  return plain.load(chunk, name, "t", ...)
end

function collectgarbage(option)
  if option ~= nil and option ~= "collect" and option ~= "count" and option ~= "step" then
    error('collectgarbage: \'option\' takes "collect", "count" or "step"', 2)
  end
  return plain.collectgarbage(option or "collect")
end

function setmetatable(object, metatable)
  if type(metatable) == "table" and rawget(metatable, "__gc") ~= nil then
    error("setmetatable: __gc is not supported; use OnDestroy", 2)
  end
  return plain.setmetatable(object, metatable)
end

function xpcall(body, handler, ...)
  return plain.xpcall(body, function(problem)
    if has_been_stopped() then return problem end
    return handler(problem)
  end, ...)
end

local function unwrap(thread, succeeded, ...)
  if succeeded then return ... end
  if status(thread) == "dead" then close(thread) end
  error((...), 0)
end

function coroutine.wrap(body)
  local thread = create(body)
  return function(...) return unwrap(thread, resume(thread, ...)) end
end

function string.rep(text, count, separator)
  if text == "" and (separator or "") == "" then return "" end
  return plain.rep(text, count, separator)
end

function table.move(from, first, last, place, to)
  if type(first) == "number" and type(last) == "number" and last + 0.0 - first > 1 << 26 then
    error("table.move: too many elements", 2)
  end
  return plain.move(from, first, last, place, to)
end

-- The same results in every run.

pairs = host.pairs

local walks = plain.setmetatable({}, { __mode = "k" })
function next(object, key)
  if type(object) ~= "table" then error("bad argument #1 to 'next' (table expected, got " .. type(object) .. ")", 2) end
  if key == nil then
    walks[object] = nil
    return host.first_entry(object)
  end
  local walk = walks[object]
  if not walk or not rawequal(walk.key, key) then
    walk = { keys = host.keys_after(object, key), place = 0 }
    walks[object] = walk
  end
  for place = walk.place + 1, #walk.keys do
    key = walk.keys[place]
    local value = rawget(object, key)
    if value ~= nil then
      walk.key, walk.place = key, place
      return key, value
    end
  end
  walks[object] = nil
  return nil
end

local function ascending(a, b) return a < b end

-- A stable merge sort. Lua's own picks its pivots by the clock.
function table.sort(list, before)
  if type(list) ~= "table" then error("bad argument #1 to 'sort' (table expected, got " .. type(list) .. ")", 2) end
  before = before or ascending
  local count, from, to, width = #list, list, {}, 1
  while width < count do
    for start = 1, count, 2 * width do
      local left, middle, stop = start, math.min(start + width, count + 1), math.min(start + 2 * width, count + 1)
      local right = middle
      for place = start, stop - 1 do
        if left < middle and (right >= stop or not before(from[right], from[left])) then
          to[place], left = from[left], left + 1
        else
          to[place], right = from[right], right + 1
        end
      end
    end
    from, to, width = to, from == list and {} or from, 2 * width
  end
  if from ~= list then plain.move(from, 1, count, 1, list) end
end

local number, integer, seed = Random.number, Random.integer, Random.seed
local function any_bits() return integer(0, 0xFFFFFFFF) << 32 | integer(0, 0xFFFFFFFF) end

-- For ends beyond the 53 bits that the API's integers have.
local function wide_integer(low, high)
  local span, mask, offset = high - low, 0, nil
  while math.ult(mask, span) do mask = mask << 1 | 1 end
  repeat offset = any_bits() & mask until not math.ult(span, offset)
  return low + offset
end

function math.random(low, high)
  if low == nil then return number() end
  if high == nil and low == 0 then return any_bits() end
  if high == nil then low, high = 1, low end
  local are_integers = math.type(low) == "integer" and math.type(high) == "integer"
  if are_integers and low <= high and (low < -(1 << 53) or high > 1 << 53) then return wide_integer(low, high) end
  return integer(low, high)
end

function math.randomseed(value)
  seed(value and math.floor(value) % (1 << 53) or integer(0, 1 << 52))
end

-- Modules.

local loading = {}

function require(name)
  local loaded, path, chunk, globals = host.find_module(name)
  if loaded[path] == loading then error("require: " .. path .. " requires itself, or waits while it loads", 2) end
  if loaded[path] ~= nil then return loaded[path] end
  loaded[path] = loading
  local succeeded, result = pcall(chunk, name, globals)
  loaded[path] = nil
  if not succeeded then error(result, 0) end
  if result == nil then result = true end
  loaded[path] = result
  return result
end

-- Waiting.

local after, once, connect = Timer.after, Events.once, Events.connect

local function finish_waiting(waiting, ...)
  waiting.is_over = true
  return ...
end

function wait(what, signal)
  if not isyieldable() then error("wait: it cannot be used inside a function that Lua's library calls", 2) end
  local thread, waiting = running(), {}
  local function go_on(...)
    if waiting.connection then waiting.connection:disconnect() end
    if waiting.is_over or status(thread) ~= "suspended" then return end
    local succeeded, problem = resume(thread, ...)
    if not succeeded then host.fail_from(thread, problem) end
  end

  if signal ~= nil then
    waiting.connection = connect(what, signal, go_on)
  elseif what == nil or (type(what) == "number" and what >= 0 and what < math.huge) then
    after(what or 0, go_on)
  elseif type(what) == "string" then
    once(what, go_on)
  elseif type(what) == "userdata" and tostring(what) == "Operation" then
    what:onEnded(go_on)
  else
    error("wait: 'what' takes seconds from 0, an operation, an event's name, or a node and its signal", 2)
  end
  return finish_waiting(waiting, yield())
end
