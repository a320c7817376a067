-- Tries each list of a frame against a real node, and prints what comes back.
local Wits = require("wits")
local folder = love.filesystem.getSource()
local wits = Wits.launch(folder, { lockstep = true, args = { "--saves", folder } })

local function say(...)
  print("> " .. table.concat({ ... }, " "))
  io.stdout:flush()
end

local function playUntil(isDone)
  local deadline = love.timer.getTime() + 200
  while not isDone() do
    assert(love.timer.getTime() < deadline, "it did not happen")
    wits:update(0.1)
  end
end

local function ask(npc, goal, args)
  local reply
  wits:request(npc, goal, args, function(given) reply = given end)
  playUntil(function() return reply end)
  return reply
end

local plan, walks, heard = nil, 0, nil
function wits.onError(text) say("error", (text:match("^[^\n]*"):gsub("^%S*lua:%d+: ", ""))) end
function wits.onSteer(npc, x, y) say("steer", npc, x, y) end
function wits.onStop(npc, reason) say("stop", npc, reason) end
function wits.onVanish(npc) say("vanish", npc) end
function wits.onWatch(_, focus) plan = focus.plan end
wits:skill("choose", function(action)
  action:finish({ action.args.options[2], "é\"\n", action.args.options[1] })
end)
wits:skill("trip", function() error("a stone") end)
wits:skill("move-to", {
  start = function() walks = walks + 1 end,
  cancel = function(action) say("cancel", action.npc) end,
})

local function play()
  local choice = ask("smith", "offer", { item = "axe" }).value
  say("offer", choice[1], tostring(choice[2] == "é\"\n"))
  say("latin", tostring(ask("smith", "offer", { "caf\233" }).value[3] == "café"))
  wits:query("smith", "price", { item = "axe" }, function(reply)
    say("price", reply.facts[1].coins)
  end)
  say("stumble", ask("smith", "stumble").value)

  wits:spawn("tim", "child", { greed = 0.1 }, { "(price (item toy) (coins 2))" })
  wits:setDna("tim", { greed = 0.25 })
  wits:setDetail("tim", 1)
  wits:pose("tim", 1, 1)
  wits:pose("tim", 3.5, 4)
  wits:pose("tim", 0 / 0, 4)
  wits:placeObject("ball", "toy", 1, 2)
  wits:carryObject("doll", "toy", "tim")
  wits:forgetObject("kite")
  wits:update(1)
  wits:update(1)
  say("report", unpack(ask("tim", "report").value))
  wits:request("tim", "listen", {}, function(reply) heard = reply.value end)
  wits:update(0.1)
  wits:addNear(50, 50, 0, 2, "heard", { what = { "thunder" } })
  wits:addNear(3, 4, 0, 2, "heard", { what = { "bell" } })
  playUntil(function() return heard end)
  say("heard", heard)

  wits:request("tim", "roam")
  playUntil(function() return walks == 1 end)
  wits:despawn("tim")
  wits:spawn("tim", "child")
  say("reborn", tostring(ask("tim", "offer", { "toy" }).ok))

  local reason
  wits:watch("smith")
  local request = wits:request("smith", "roam", {}, function(reply) reason = reply.reason end)
  playUntil(function() return plan == "roam" end)
  wits:cancelRequest(request)
  playUntil(function() return reason and plan ~= "roam" end)
  say("roam", reason)
  ask("tim", "drift")

  for item = 1, 20 do wits:add("tim", "price", { item = item, coins = ("x"):rep(2 ^ 20) }) end
  local last
  wits:query("tim", "price", { item = 20 }, function(reply) last = reply.facts[1] end)
  playUntil(function() return last end)
  say("long", #last.coins)

  ask("smith", "spin")
  playUntil(function() return not wits.npcs.smith end)

  local loaded
  function wits.onSave(name) say("saved", name) end
  function wits.onLoad(name) loaded = name end
  wits:despawn("tim")
  wits:spawn("ada", "child", {}, { "(restless)" })
  playUntil(function() return walks == 3 end)
  local savedAt = wits.time
  wits:save("one")
  wits:update(5)
  wits:load("one")
  playUntil(function() return loaded == "one" end)
  say("loaded", tostring(math.abs(wits.time - savedAt) < 1e-5), walks)
  wits:reset()
  playUntil(function() return loaded == "" end)
  say("reset", wits.time, next(wits.npcs), tostring(ask("smith", "offer", { "axe" }).ok))
end

local ok, fault = xpcall(play, debug.traceback)
wits:close()
if not ok then say(fault) end
love.event.quit(ok and 0 or 1)
