-- Turns a plan, which is a picture in letters, into tiles and water. Columns and rows count from 0.
local terrain = { side = 80 }

-- The ids of tools/make_tiles.py. Ground is the sum of its open sides.
local TOP, RIGHT, BOTTOM, LEFT = 1, 2, 4, 8
local VARIANTS = { [0] = { 0, 16, 17, 18 }, [TOP] = { TOP, 19, 20, 21 } }
local PLANK, THORNS, TUFTS, ROOTS = 22, 23, { 24, 25, 26, 27 }, { 28, 29, 30 }

local Plan = {}
Plan.__index = Plan

function terrain.read(path)
  local rows = {}
  for row in Files.read(path):gmatch("[^\r\n]+") do rows[#rows + 1] = row end
  return setmetatable({ rows = rows, width = #rows[1], height = #rows }, Plan)
end

-- Beyond its edges, a plan goes on as it ends.
function Plan:at(column, row)
  column, row = math.max(0, math.min(column, self.width - 1)), math.max(0, math.min(row, self.height - 1))
  return self.rows[row + 1]:sub(column + 1, column + 1)
end

-- The middle of a cell's floor, in the world.
function Plan:floor(column, row) return Vector2(column + 0.5, self.height - row - 1) * terrain.side end

function Plan:each(visit)
  for row = 0, self.height - 1 do
    for column = 0, self.width - 1 do visit(self:at(column, row), column, row) end
  end
end

local function tile_for(plan, letter, column, row, dice)
  local function any(ids) return ids[dice:integer(1, #ids)] end
  local function open(x, y, side) return plan:at(column + x, row + y) == "#" and 0 or side end
  if letter == "#" then
    local sides = open(0, -1, TOP) + open(1, 0, RIGHT) + open(0, 1, BOTTOM) + open(-1, 0, LEFT)
    return VARIANTS[sides] and any(VARIANTS[sides]) or sides
  end
  if letter == "=" then return PLANK end
  if letter == "^" then return THORNS end
  if letter == "~" or dice:number() < 0.35 then return nil end
  if plan:at(column, row + 1) == "#" then return any(TUFTS) end
  if plan:at(column, row - 1) == "#" then return any(ROOTS) end
end

function Plan:paint(map)
  local dice = Random.new(self.width)
  map.width, map.height = self.width, self.height
  map.position = self:floor(0, 0) + Vector2(0, terrain.side / 2)
  self:each(function(letter, column, row) map:setTile(column, row, tile_for(self, letter, column, row, dice)) end)
end

-- The middle and the size of each rectangle of `~`. Its water stands a little under its banks, and reaches into them.
function Plan:pools()
  local pools = {}
  self:each(function(letter, column, row)
    if letter ~= "~" or self:at(column - 1, row) == "~" or self:at(column, row - 1) == "~" then return end
    local wide, deep = 1, 1
    while column + wide < self.width and self:at(column + wide, row) == "~" do wide = wide + 1 end
    while row + deep < self.height and self:at(column, row + deep) == "~" do deep = deep + 1 end
    local middle = self:floor(column + (wide - 1) / 2, row + deep / 2 - 1) - Vector2(0, 24)
    pools[#pools + 1] = { middle = middle, size = Vector2(wide + 0.5, deep) * terrain.side }
  end)
  return pools
end

return terrain
