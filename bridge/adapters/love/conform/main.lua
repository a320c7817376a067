-- The test game of `wits conform`:  wits conform -- love bridge/adapters/love/conform
local adapter = love.filesystem.getSource() .. "/../"
package.path = adapter .. "?.lua;" .. adapter .. "?/init.lua;" .. package.path
local wits = require("wits").connect(os.getenv("WITS_ADDRESS"))

function wits.onAppear(npc, kind) wits:add("*", "appeared", { name = npc, kind = kind }) end
function wits.onVanish(npc) wits:add("*", "vanished", { name = npc }) end
function wits.onError(text) wits:add("*", "complaint", { text = text }) end

wits:skill("echo", function(action) action:finish(action.args.value) end)
wits:skill("refuse", function(action) action:fail(action.args.reason) end)

wits:skill("work", {
  estimate = function(action) return action.args.seconds end,
  start = function(action)
    action.left = action.args.seconds
    wits:add(action.npc, "started", { tag = action.args.tag })
  end,
  update = function(action, dt)
    action.left = action.left - dt
    if action.left <= 0 then action:finish() end
  end,
  cancel = function(action) wits:add(action.npc, "cancelled", { tag = action.args.tag }) end,
})

wits:skill("count", {
  update = function(action)
    action.ticks = (action.ticks or 0) + 1
    wits:add(action.npc, "tick", { n = action.ticks })
    if action.ticks == action.args.frames then action:finish() end
  end,
})

wits:skill("sense", function(action)
  wits:add(action.npc, "thing", { id = "a", x = 1.5 })
  wits:remove(action.npc, "thing", { id = "b" })
  wits:set(action.npc, "seen", { { id = "c" }, { id = "d" } })
  wits:set(action.npc, "held", {})
  wits:add(action.npc, "bell")
  action:finish()
end)

wits:skill("spoil", function(action)
  wits:add(action.npc, "spoilt", { x = 0 / 0 })
  action:finish()
end)

wits:skill("breed", function(action)
  wits:spawn(action.args.name, "tester")
  action:finish()
end)

wits:skill("cull", function(action)
  wits:despawn(action.args.name)
  action:finish()
end)

wits:skill("quit", function() love.event.quit() end)

function love.update(dt)
  wits:update(dt)
  love.timer.sleep(0.01)
end
