-- Guards and a thief:  love examples/love
local folder = love.filesystem.getSource()
-- A game of your own holds a copy of the folder wits, and needs neither of these lines.
local adapter = folder .. "/../../bridge/adapters/love/"
package.path = adapter .. "?.lua;" .. adapter .. "?/init.lua;" .. package.path

local SPEED, SIGHT, REACH = 90, 130, 24
local wits = require("wits").launch(folder .. "/scenario.yaml")
local guards, thief = {}, { x = 400, y = 300 }

local function distance(from, to) return math.sqrt((to.x - from.x) ^ 2 + (to.y - from.y) ^ 2) end

-- Tells whether the guard has come that near.
local function walk(guard, to, dt, near)
  local gap = distance(guard, to)
  if gap <= near then return true end
  local share = math.min(SPEED * dt / gap, 1)
  guard.x, guard.y = guard.x + (to.x - guard.x) * share, guard.y + (to.y - guard.y) * share
end

function wits.onAppear(name)
  guards[name] = { x = 80 + 160 * (tonumber(name:match("%d+")) - 0.5), y = 200, plan = "" }
  wits:watch(name)
end

function wits.onVanish(name) guards[name] = nil end

function wits.onWatch(name, focus) guards[name].plan = focus.plan or "" end

wits:skill("move-to", {
  estimate = function(action) return distance(guards[action.npc], action.args) / SPEED + 1 end,
  update = function(action, dt)
    if walk(guards[action.npc], action.args, dt, 1) then action:finish() end
  end,
})

wits:skill("approach", {
  start = function(action) guards[action.npc].isChasing = true end,
  update = function(action, dt)
    local guard = guards[action.npc]
    if walk(guard, thief, dt * 2, REACH) then action:finish() end
    if distance(guard, thief) > 2 * SIGHT then action:fail("gone") end
    guard.isChasing = action.running
  end,
  cancel = function(action) guards[action.npc].isChasing = false end,
})

function wits.onFrame()
  for name, guard in pairs(guards) do
    wits:pose(name, guard.x, guard.y)
    wits:set(name, "sees", distance(guard, thief) < SIGHT and { { id = "thief" } } or {})
  end
end

function love.update(dt) wits:update(dt) end

function love.mousemoved(x, y) thief.x, thief.y = x, y end

function love.quit() wits:close() end

function love.draw()
  love.graphics.clear(0.1, 0.12, 0.18)
  for name, guard in pairs(guards) do
    local green = guard.isChasing and 0.35 or 0.85
    love.graphics.setColor(1, green, 0.3, 0.12)
    love.graphics.circle("fill", guard.x, guard.y, SIGHT)
    love.graphics.setColor(1, green, 0.3)
    love.graphics.circle("fill", guard.x, guard.y, 12)
    love.graphics.printf(name .. "\n" .. guard.plan, guard.x - 80, guard.y - 46, 160, "center")
  end
  love.graphics.setColor(0.4, 0.8, 1)
  love.graphics.circle("fill", thief.x, thief.y, 10)
end
