-- Applies the node's answers to the client, and tells the game.
local here = (...):match(".*%.")
local actions, outbox = require(here .. "actions"), require(here .. "outbox")

local call, start, cancel = actions.call, actions.start, actions.cancel

local NONE = {}

local function appear(self, body)
  if self.npcs[body.npc] or self.despawned[body.npc] then return end
  self.npcs[body.npc] = body.kind
  call(self, self.onAppear, body.npc, body.kind)
end

local function forget(self, npc)
  for _, action in ipairs(self.doing[npc] or NONE) do cancel(self, action) end
  self.npcs[npc], self.watched[npc], self.doing[npc] = nil, nil, nil
end

local function vanish(self, npc)
  if not self.npcs[npc] then return end
  forget(self, npc)
  call(self, self.onVanish, npc)
end

local function reply(self, item)
  local asker = self.asked[item.id]
  self.asked[item.id] = nil
  call(self, asker, item)
end

local function withdraw(self, id)
  local asked = self.approvals[id]
  self.approvals[id] = nil
  if asked then call(self, self.onWithdraw, asked) end
end

local function failRequests(self)
  for id in pairs(self.approvals) do withdraw(self, id) end
  local asked = self.asked
  self.asked = {}
  for id, asker in pairs(asked) do
    call(self, asker, { id = id, ok = false, reason = "disconnected" })
  end
end

local function beginAgain(self, answer)
  local ended = {}
  for npc in pairs(self.npcs) do ended[#ended + 1] = npc end
  for _, npc in ipairs(ended) do vanish(self, npc) end
  failRequests(self)
  outbox.empty(self) -- it is all about the old game
  self.earlier, self.time = {}, answer.time
  outbox.queueObservers(self)
  call(self, self.onLoad, answer.loaded)
end

local function welcome(self, answer)
  local given = {}
  for _, kind in ipairs(answer.kinds or NONE) do self.kinds[kind.kind] = kind end
  for _, body in ipairs(answer.npcs or NONE) do given[body.npc] = true end
  for npc in pairs(self.npcs) do
    if not given[npc] and not self.unborn[npc] then vanish(self, npc) end
  end
  self.connected, self.launchedAt = true, nil
  for npc in pairs(self.watched) do self:watch(npc) end
  outbox.queueObservers(self)
  for _, body in ipairs(answer.npcs or NONE) do appear(self, body) end
  call(self, self.onConnect)
end

local function place(self, item)
  -- A pose that waits to be sent is now out of date.
  if self.posed[item.npc] then self:pose(item.npc, item.x, item.y, item.z, item.heading) end
  if not self.onPlace then self.onError(item.npc .. " has been moved; set onPlace") end
  call(self, self.onPlace, item.npc, item.x, item.y, item.z, item.heading)
end

local DETAIL_LISTS = {
  { "detail", function(self, item) call(self, self.onDetail, item.npc, item.level) end },
  { "rollback", function(self, item) call(self, self.onRollback, item.npc, item.id) end },
  { "placed", place },
  { "shown", function(self, item) call(self, self.onShow, item.npc, item.belief, item.facts) end },
  { "approvals", function(self, item)
    self.approvals[item.id] = item
    call(self, self.onApproval, item)
  end },
}

local function apply(self, answer)
  if answer.welcome then welcome(self, answer) end
  if answer.loaded then beginAgain(self, answer) end
  for _, body in ipairs(answer.spawn or NONE) do appear(self, body) end
  for _, id in ipairs(answer.cancel or NONE) do
    cancel(self, self.running[id])
    withdraw(self, id)
  end
  for _, list in ipairs(DETAIL_LISTS) do
    for _, item in ipairs(answer[list[1]] or NONE) do
      if self.npcs[item.npc] then list[2](self, item) end
    end
  end
  for _, order in ipairs(answer.actions or NONE) do
    -- The game may have despawned it while this was on its way.
    if self.npcs[order.npc] then start(self, order) end
  end
  for _, item in ipairs(answer.steer or NONE) do
    call(self, self.onSteer, item.npc, item.x, item.y)
  end
  for _, item in ipairs(answer.replies or NONE) do reply(self, item) end
  for _, item in ipairs(answer.watch or NONE) do call(self, self.onWatch, item.npc, item) end
  for _, item in ipairs(answer.stopped or NONE) do
    call(self, self.onStop, item.npc, item.reason)
  end
  for _, npc in ipairs(answer.despawn or NONE) do vanish(self, npc) end
  if answer.saved then call(self, self.onSave, answer.saved) end
  for _, text in ipairs(answer.errors or NONE) do
    if text ~= self.refusal then self.onError(text) end
    self.refusal = not self.connected and text -- a refused hello is tried again and again
  end
end

return { apply = apply, forget = forget, failRequests = failRequests }
