local Wits = require("wits")

local wits = Wits.launch(love.filesystem.getSource(), { lockstep = true })
local function say(...) print("> " .. table.concat({ ... }, " ")) end

wits:skill("move-to", function(action)
  say("move-to", action.args.x)
  wits:pose("miner", 50, 0)
  action:finish()
end)
wits:skill("blast", function(action) say("blast", action.duration, action.needs[1].holds) end)

function wits.onDetail(_, level) say("detail", level) end
function wits.onPlace(_, x) say("placed", x) end
function wits.onShow(_, belief, facts) say(belief, facts[1].kegs) end
function wits.onRollback(npc) say("rollback", npc) end
function wits.onWithdraw(asked) say("withdrawn", asked.args.site) end
function wits.onApproval(asked)
  say("asked", asked.args.site)
  if asked.args.site == "pit" then wits:approve(asked) end
end

wits:observe("player", { 50, 0 }, { 20, 5 })
wits:pose("miner", 0, 0)
wits:add("miner", "abilities", { speed = 20 })
wits:request("miner", "work", nil, function(reply)
  say(reply.value)
  love.event.quit()
end)

function love.update() wits:update(0.25) end
function love.quit() wits:close() end
