-- Gives one script's globals the API. Modules and metatables are made when they are first used.
local host = ...
local globals = _G

-- These are the kinds of osier.h.
local STRING, QUATERNION, COLOR, NODE, FUNCTION, FIRST_CLASS = 3, 7, 8, 9, 13, 100

local modules, places = host.modules(), {}
for place, names in modules do
  places[names.name] = place
  for _, name in ipairs(names) do places[name] = place end
end

local function bind(entry, module)
  local bound = host.bind(entry.id, if entry.spreads then 2 elseif entry.has_result then 1 else 0, module)
  if not entry.takes_text then return bound end
  return function(...)
    local texts = table.pack(...)
    for place = 1, texts.n do texts[place] = tostring(texts[place]) end
    bound(table.unpack(texts, 1, texts.n))
  end
end

local function fill(module, description)
  for name, constant in description.constants do module[name] = constant end
  for _, entry in description.functions do module[entry.name] = bind(entry, module) end
  return module
end

local made = {}
local function module_at(place)
  if made[place] then return made[place] end
  local description = host.describe(place)
  local module, prefix = fill({}, description), description.name .. "."
  for inner, names in modules do
    if names.name:sub(1, #prefix) == prefix then module[names.name:sub(#prefix + 1)] = module_at(inner) end
  end
  made[place] = setmetatable(module, {
    __call = module.new,
    __index = function(_, name) error(`there is no {prefix}{name}{host.suggest(tostring(name), module)}`, 2) end,
  })
  return module
end

fill(globals, host.describe(places[""]))
setmetatable(globals, { __index = function(_, name) return places[name] and module_at(places[name]) end })

local function methods_of(name)
  local methods, properties = {}, {}
  for _, entry in if places[name] then host.describe(places[name]).functions else {} do
    local group = if entry.is_property then properties else methods
    if entry.is_method then group[entry.name] = bind(entry, methods) end
  end
  return methods, properties
end

local function concatenate(a, b) return tostring(a) .. tostring(b) end

local function numbers_metatable(kind)
  local name = if kind == COLOR then "Color" elseif kind == QUATERNION then "Quaternion" else "Vector"
  local letters = if kind == COLOR then { r = 1, g = 2, b = 3, a = 4 } else { x = 1, y = 2, z = 3, w = 4 }
  local methods, metatable = methods_of(name), { __kind = kind, __concat = concatenate }

  local function part_of(side, place) return if type(side) == "number" then side else side[place] end
  local function each(apply)
    return function(a, b)
      local parts = {}
      for place = 1, #(if type(a) == "table" then a else b) do parts[place] = apply(part_of(a, place), part_of(b, place)) end
      return setmetatable(parts, metatable)
    end
  end
  local scale = each(function(a, b) return a * b end)
  metatable.__add = each(function(a, b) return a + b end)
  metatable.__sub = each(function(a, b) return a - b end)
  metatable.__div = each(function(a, b) return a / b end)
  function metatable.__unm(own) return scale(own, -1) end
  function metatable.__mul(a, b)
    if kind ~= QUATERNION or type(a) == "number" or type(b) == "number" then return scale(a, b) end
    return if #b == 4 then a:multiply(b) else a:rotate(b)
  end
  function metatable.__eq(a, b) return a[1] == b[1] and a[2] == b[2] and a[3] == b[3] and a[4] == b[4] end
  function metatable.__index(own, key) return if letters[key] then rawget(own, letters[key]) else methods[key] end
  function metatable.__newindex(own, key, value)
    if not rawget(own, letters[key] or 0) then error(`this {name} has no part '{key}'`, 2) end
    own[letters[key]] = value
  end
  function metatable.__tostring(own)
    local texts = {}
    for place, part in own do texts[place] = string.format("%.7g", part + 0) end
    return `({table.concat(texts, ", ")})`
  end
  return metatable
end

local function node_metatable()
  local methods, get = methods_of("Node"), Node.get
  return {
    __index = function(node, key) return methods[key] or get(node, key) end,
    __newindex = Node.set,
    __tostring = function(node) return if node:isValid() then `{node.name} ({node:type()})` else "(a destroyed node)" end,
  }
end

-- An object's methods take a dot or a colon.
local function class_metatable(name)
  local methods, properties = methods_of(name)
  return {
    __index = function(object, key)
      local method = methods[key]
      if not method then return properties[key] and properties[key](object) end
      return function(...) return method(object, select(if rawequal((...), object) then 2 else 1, ...)) end
    end,
    __eq = host.are_same,
    __tostring = function() return name end,
  }
end

local metatables = setmetatable({}, {
  __index = function(known, number)
    known[number] = if number >= FIRST_CLASS then class_metatable(modules[number - FIRST_CLASS + 1].name)
      elseif number == FUNCTION then { __call = host.invoke }
      elseif number == NODE then node_metatable()
      else numbers_metatable(number)
    return known[number]
  end,
})

-- A canonical path. Nothing is looked up until a call, and then the last name is the function's.
local path_metatable = { __kind = STRING }
local function path_of(text) return setmetatable({ __path = text }, path_metatable) end
function path_metatable.__tostring(path) return path.__path end
function path_metatable.__index(path, name)
  if path.__path == "engine://" and name == "files" then return path_of("res://") end
  return path_of(path.__path .. (if path.__path:sub(-1) == "/" then "" else "/") .. name)
end
function path_metatable.__call(path, ...)
  local outer, name = path.__path:match("^(.*)/([^/]*)$")
  if outer:sub(-1) == "/" then outer ..= "/" end
  local has_colon = getmetatable((...)) == path_metatable and (...).__path == outer
  return host.route(outer, name, select(if has_colon then 2 else 1, ...))
end
globals.game = { scene = path_of("scene://"), rustic = path_of("engine://"), osier = path_of("engine://") }

local loaded, loading = {}, {}
function globals.require(name)
  local path = if name:sub(-5) == ".luau" then name elseif name:find("/") then `{name}.luau` else `{name:gsub("%.", "/")}.luau`
  if loaded[path] == loading then error(`require: {path} requires itself, or has failed`, 2) end
  if loaded[path] == nil then
    local chunk = host.compile(path)
    loaded[path] = loading
    local result = chunk(name)
    loaded[path] = if result == nil then true else result
  end
  return loaded[path]
end

function globals.wait(what, signal)
  if not coroutine.isyieldable() then error("wait: it cannot be used inside a function that Luau's library calls", 2) end
  local thread, connection, is_over = coroutine.running(), nil, false
  local function go_on(...)
    if connection then connection:disconnect() end
    if is_over or coroutine.status(thread) ~= "suspended" then return end
    local succeeded, problem = coroutine.resume(thread, ...)
    if not succeeded then host.fail_from(thread, problem) end
  end

  if signal ~= nil then
    connection = Events.connect(what, signal, go_on)
  elseif what == nil or type(what) == "number" then
    Timer.after(what or 0, go_on)
  elseif type(what) == "string" then
    Events.once(what, go_on)
  elseif tostring(what) == "Operation" then
    what:onEnded(go_on)
  else
    error("wait: 'what' takes seconds from 0, an operation, an event's name, or a node and its signal", 2)
  end
  local results = table.pack(coroutine.yield())
  is_over = true
  return table.unpack(results, 1, results.n)
end

-- The same results in every run.
globals.os, globals.debug = nil, nil
function math.random(low, high)
  if low == nil then return Random.number() end
  return if high == nil then Random.integer(1, low) else Random.integer(low, high)
end
function math.randomseed(seed) Random.seed(math.floor(seed) % 2 ^ 53) end

return metatables, setmetatable({}, { __mode = "v" })
