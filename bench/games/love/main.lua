-- The LÖVE adapter's game for bench/adapters.py.
local FRAMES, WARM_UP, PAUSE_SECONDS = tonumber(os.getenv("WITS_BENCH_FRAMES")), 20, 0.025

local wits = require("wits").connect(os.getenv("WITS_ADDRESS"))
local names, actions, seconds = {}, 0, 0
wits.onError = error

function wits.onAppear(npc) names[#names + 1] = npc end

wits:skill("step", function(action)
  actions = actions + 1
  action:finish()
end)

while not wits.connected do
  wits:update(0)
  love.timer.sleep(PAUSE_SECONDS)
end
for frame = -WARM_UP, FRAMES - 1 do
  if frame == 0 then actions, seconds = 0, 0 end
  love.timer.sleep(PAUSE_SECONDS)
  local began = love.timer.getTime()
  for number, npc in ipairs(names) do
    local x = number + frame / 7
    wits:pose(npc, x, x / 3, 0, 90)
    wits:add(npc, "mood", { level = x / 9 })
  end
  wits:update(1 / 60)
  seconds = seconds + love.timer.getTime() - began
end
wits:close()
print(string.format('bench {"ms_per_frame": %f, "actions": %d}', 1000 * seconds / FRAMES, actions))
love.event.quit()
