-- Runs the game's skills. Once an action has ended or been cancelled, its methods do nothing.
local here = (...):match(".*%.")
local json, queue = require(here .. "json"), require(here .. "outbox").queue

local format, value, object = string.format, json.value, json.object

local NONE = {}

local Action = {}
Action.__index = Action

local function conclude(action, outcome)
  if not action.running then return end
  queue(action.client, "results", format('{"id":%.17g,%s}', action.id, outcome))
  action.running, action.client.running[action.id] = false, nil
end

function Action:finish(result)
  conclude(self, result == nil and '"ok":true' or '"ok":true,"value":' .. value(result))
end

function Action:fail(reason)
  conclude(self, '"ok":false,"reason":' .. value(reason or "failed"))
end

function Action:estimate(seconds)
  if self.running then queue(self.client, "results", object({ id = self.id, eta = seconds })) end
end

-- An error in the game's code is reported, and the rest of the answer is still applied.
local function call(self, handler, ...)
  if not handler then return true end
  local ok, result = xpcall(handler, debug.traceback, ...)
  if not ok then self.onError(tostring(result)) end
  return ok, result
end

local function begin(skill, action)
  local seconds = skill.estimate and skill.estimate(action)
  if skill.start then skill.start(action) end
  if seconds then action:estimate(seconds) end
end

local function start(self, order)
  local action = setmetatable(order, Action)
  local skill = self.skills[order.action]
  action.name, action.args = order.action, order.args or {}
  action.client, action.running = self, true
  self.running[action.id] = action
  if not skill then return action:fail("unsupported") end
  if not call(self, begin, skill, action) then action:fail("error") end
  if not action.running then return end
  self.lasting[#self.lasting + 1] = action
  local doing = { action }
  for _, other in ipairs(self.doing[action.npc] or NONE) do
    if other.running then doing[#doing + 1] = other end
  end
  self.doing[action.npc] = doing
end

local function cancel(self, action)
  if not (action and action.running) then return end
  action.running, self.running[action.id] = false, nil
  call(self, self.skills[action.name].cancel, action)
end

local function advance(self, dt)
  local still = {}
  for _, action in ipairs(self.lasting) do
    if action.running and not call(self, self.skills[action.name].update, action, dt) then
      action:fail("error")
    end
    if action.running then still[#still + 1] = action end
  end
  self.lasting = still
end

return { call = call, start = start, cancel = cancel, advance = advance }
