-- The soldiers of the folder above, steered by their script:  love examples/deploy/love [PACE]
local folder = love.filesystem.getSource()
-- A game of your own holds a copy of the folder wits, and needs neither of these lines.
local adapter = folder .. "/../../../bridge/adapters/love/"
package.path = adapter .. "?.lua;" .. adapter .. "?/init.lua;" .. package.path

local PACE = tonumber(arg[2]) or 4 -- game seconds in a real one
local TICK, SPEED, SCALE, TICKS_A_FOOTPRINT, MOST_FOOTPRINTS = 0.1, 2, 4, 10, 120
local SQUADS = {
  [0] = { place = "ridge", x = 25, y = 50, colour = { 1, 0.75, 0.3 } },
  { place = "bridge", x = -100, y = 0, colour = { 0.4, 0.8, 1 } },
  { place = "farm", x = -50, y = -50, colour = { 0.5, 0.9, 0.55 } },
}

local wits = require("wits").launch(folder .. "/scenario.yaml", { lockstep = true })
local soldiers, owed, ticks = {}, 0, 0

function wits.onAppear(name)
  local number = tonumber(name:match("%d+"))
  soldiers[name] = { -- on two benches
    x = 1 + number * 0.3, y = number % 2 * 2 - 1, dx = 0, dy = 0,
    squad = SQUADS[number % 3], footprints = {},
  }
end

function wits.onVanish(name) soldiers[name] = nil end

function wits.onSteer(name, x, y)
  local share = SPEED / math.max(math.sqrt(x * x + y * y), SPEED)
  soldiers[name].dx, soldiers[name].dy = x * share, y * share
end

function wits.onFrame()
  for name, soldier in pairs(soldiers) do wits:pose(name, soldier.x, soldier.y) end
end

local function tick()
  ticks = ticks + 1
  for _, soldier in pairs(soldiers) do
    soldier.x, soldier.y = soldier.x + soldier.dx * TICK, soldier.y + soldier.dy * TICK
    if ticks % TICKS_A_FOOTPRINT == 0 then
      table.insert(soldier.footprints, 1, { soldier.x, soldier.y })
      soldier.footprints[MOST_FOOTPRINTS + 1] = nil
    end
  end
  wits:update(TICK)
end

function love.update(dt)
  owed = owed + math.min(dt, 0.25) * PACE
  while owed >= TICK do
    owed = owed - TICK
    tick()
  end
end

function love.quit() wits:close() end

local function onScreen(x, y) return 500 + x * SCALE, 280 + y * SCALE end

local function paint(colour, opacity)
  love.graphics.setColor(colour[1], colour[2], colour[3], opacity)
end

function love.draw()
  love.graphics.clear(0.1, 0.12, 0.18)
  love.graphics.setColor(0.45, 0.5, 0.58)
  love.graphics.rectangle("fill", 500, 270, 44, 20, 4)
  love.graphics.print(string.format("%d s", wits.time), 12, 10)
  for _, squad in pairs(SQUADS) do
    local x, y = onScreen(squad.x, squad.y)
    paint(squad.colour, 0.1)
    love.graphics.circle("fill", x, y, 12 * SCALE)
    paint(squad.colour, 1)
    love.graphics.printf(squad.place, x - 50, y - 12 * SCALE - 18, 100, "center")
  end
  for _, soldier in pairs(soldiers) do
    paint(soldier.squad.colour, 0.25)
    for _, step in ipairs(soldier.footprints) do
      local x, y = onScreen(step[1], step[2])
      love.graphics.rectangle("fill", x - 1, y - 1, 2, 2)
    end
    local x, y = onScreen(soldier.x, soldier.y)
    paint(soldier.squad.colour, 1)
    love.graphics.circle("fill", x, y, 4)
  end
end
