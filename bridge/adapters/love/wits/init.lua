-- Connects a LÖVE game to Wits, which runs the minds of its characters. Copy this folder into the
-- game, and require it. It needs only what LÖVE includes. This file holds what a game calls.
local here = ... .. "."
local socket, codec = require("socket"), require(here .. "json")
local outbox, actions = require(here .. "outbox"), require(here .. "actions")
local answers, connection = require(here .. "answers"), require(here .. "connection")
local launcher = require(here .. "launcher")

local concat, format = table.concat, string.format
local quote, value, object = codec.quote, codec.value, codec.object
local queue, queuePose = outbox.queue, outbox.queuePose

local NONE = {}

local Wits = { null = codec.null }
Wits.__index = Wits

function Wits.connect(address, options)
  local host, port = tostring(address):match("^%[?(.-)%]?:?(%d+)$")
  if not port then
    error("wits: '" .. tostring(address) .. "' is no address; write HOST:PORT", 2)
  end
  local self = setmetatable({
    host = host == "" and "127.0.0.1" or host, port = port, options = options or {},
    time = 0, connected = false, npcs = {}, kinds = {}, retryAt = 0, lastId = 0,
    skills = {}, running = {}, lasting = {}, doing = {},
    asked = {}, watched = {}, unborn = {}, earlier = {}, observers = {}, approvals = {},
    onError = function(text) print("wits: " .. text) end,
  }, Wits)
  outbox.empty(self)
  return self
end

-- Starts `wits run`, which ends when the game does.
function Wits.launch(scenario, options)
  local self = Wits.connect(launcher.start(scenario, options and options.args or NONE), options)
  launcher.attach(self)
  return self
end

-- `skill` is a function that starts the action, or a table of start, update, estimate and cancel.
function Wits:skill(name, skill)
  if self.hasBegun and not self.skills[name] then
    error("wits: register the skill '" .. name .. "' before the first update", 2)
  end
  self.skills[name] = type(skill) == "function" and { start = skill } or skill
end

local function percept(self, npc, verb, name, key, json)
  queue(self, "percepts", '{"npc":' .. quote(npc) .. verb .. quote(name) .. key .. json .. "}")
end

function Wits:add(npc, name, slots)
  percept(self, npc, ',"add":', name, ',"slots":', object(slots))
end

function Wits:remove(npc, name, slots)
  percept(self, npc, ',"remove":', name, ',"slots":', object(slots))
end

function Wits:set(npc, name, facts)
  local items = {}
  for index, slots in ipairs(facts) do items[index] = object(slots) end
  percept(self, npc, ',"set":', name, ',"facts":', "[" .. concat(items, ",") .. "]")
end

function Wits:addNear(x, y, z, radius, name, slots)
  local verb = ',"near":' .. value({ x, y, z, radius }) .. ',"add":'
  percept(self, "*", verb, name, ',"slots":', object(slots))
end

function Wits:pose(npc, x, y, z, heading)
  z, heading = z or 0, heading or 0
  if (x + y + z + heading) * 0 ~= 0 then
    return self.onError("the pose of " .. npc .. " is not finite")
  end
  queuePose(self, npc,
    format('{"npc":%s,"x":%.9g,"y":%.9g,"z":%.9g,"heading":%.9g}', quote(npc), x, y, z, heading))
end

function Wits:placeObject(name, kind, x, y, z)
  queuePose(self, "object " .. name, object({ object = name, kind = kind, x = x, y = y, z = z }))
end

function Wits:carryObject(name, kind, npc)
  queuePose(self, "object " .. name, object({ object = name, kind = kind, carrier = npc }))
end

function Wits:forgetObject(name)
  queuePose(self, "object " .. name, object({ object = name, gone = true }))
end

function Wits:spawn(npc, kind, dna, beliefs)
  -- Within one frame, the birth would come first.
  if self.despawned[npc] then outbox.endFrame(self) end
  self.npcs[npc], self.unborn[npc] = kind, true
  queue(self, "spawn", format('{"npc":%s,"kind":%s,"dna":%s,"beliefs":%s}',
    quote(npc), quote(kind), object(dna), value(beliefs or NONE)))
end

function Wits:despawn(npc)
  answers.forget(self, npc)
  self.despawned[npc] = true
  queue(self, "despawn", quote(npc))
end

function Wits:setDna(npc, dna)
  queue(self, "dna", format('{"npc":%s,"dna":%s}', quote(npc), object(dna)))
end

-- With no level, it is left to the observers again.
function Wits:setDetail(npc, level)
  queue(self, "detail", object({ npc = npc, level = level or Wits.null }))
end

-- `at` is { x, y }, { x, y, z } or the name of an NPC. `ranges` is { of level 1, of level 2 }.
function Wits:observe(name, at, ranges)
  local item = type(at) == "string" and { npc = at } or { x = at[1], y = at[2], z = at[3] }
  item.observer, item.ranges = name, ranges
  self.observers[name] = object(item)
  if self.connected then queue(self, "observers", self.observers[name]) end
end

function Wits:forgetObserver(name)
  self.observers[name] = nil
  if self.connected then queue(self, "observers", object({ observer = name, gone = true })) end
end

function Wits:approve(asked, ok)
  if not self.approvals[asked.id] then return end
  self.approvals[asked.id] = nil
  queue(self, "approvals", object({ id = asked.id, ok = ok ~= false }))
end

function Wits:watch(npc, on)
  self.watched[npc] = on ~= false or nil
  if self.connected then queue(self, "watch", object({ npc = npc, on = on ~= false })) end
end

local function ask(self, list, shape, npc, name, json, asker)
  self.lastId = self.lastId + 1
  self.asked[self.lastId] = asker
  queue(self, list, format(shape, self.lastId, quote(npc), quote(name), json))
  return self.lastId
end

function Wits:request(npc, goal, args, asker)
  local json = args and args[1] ~= nil and value(args) or object(args)
  return ask(self, "requests", '{"id":%d,"npc":%s,"goal":%s,"args":%s}', npc, goal, json, asker)
end

function Wits:cancelRequest(id) queue(self, "requests", object({ id = id, cancel = true })) end

function Wits:query(npc, belief, slots, asker)
  local shape = '{"id":%d,"npc":%s,"query":%s,"slots":%s}'
  ask(self, "queries", shape, npc, belief, object(slots), asker)
end

function Wits:save(name)
  actions.call(self, self.onFrame)
  self.outbox.save = value(name)
  outbox.endFrame(self)
end

function Wits:load(name) self.rewind = object({ load = name }) end

function Wits:reset() self.rewind = object({ reset = true }) end

-- Call it once a frame. It waits only in lockstep.
function Wits:update(dt)
  self.time = self.time + dt
  actions.advance(self, dt)
  if self.options.lockstep and not self.hasBegun then launcher.awaitWelcome(self) end
  self.hasBegun = true
  if not self.tcp and socket.gettime() >= self.retryAt then connection.dial(self) end
  connection.pump(self)
  if not self.connected then
    outbox.dropOldPercepts(self)
    return launcher.reportIfOverdue(self)
  end
  if self.unanswered > 0 then return end
  actions.call(self, self.onFrame)
  self.unborn = {}
  outbox.sendFrames(self)
  connection.exchange(self, self.options.lockstep and connection.PATIENCE_SECONDS or 0)
end

-- Sends what is queued, and hangs up. A launched node then ends.
function Wits:close()
  if self.connected then
    outbox.sendFrames(self)
    connection.exchange(self, connection.FAREWELL_SECONDS)
  end
  connection.lose(self)
  launcher.dismiss(self)
  self.retryAt = math.huge
end

return Wits
