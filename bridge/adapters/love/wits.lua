-- wits.lua: connects a LÖVE game to Wits, which runs the minds of its characters.
-- Copy this file into the game. It needs only what LÖVE includes.
local socket, utf8 = require("socket"), require("utf8")

local concat, format = table.concat, string.format
local find, byte, sub = string.find, string.byte, string.sub

local RETRY_SECONDS = 0.25
local PATIENCE_SECONDS = 10 -- for an answer in lockstep, and for a launched node to listen
local FAREWELL_SECONDS = 3
local MOST_BYTES = 8 * 2 ^ 20 -- in a frame: half of what the node accepts
local MOST_WAITING = 100000 -- percepts that are kept while there is no node
-- The order in which the node applies the lists of a frame.
local LISTS = { "spawn", "dna", "observers", "poses", "percepts", "results", "approvals", "detail",
  "requests", "queries", "watch", "despawn" }

local NONE = {}

local Wits = { null = setmetatable({}, { __tostring = function() return "null" end }) }
Wits.__index = Wits

---------------------------------------------------------------------------------------------------
-- Writing JSON. A value in the protocol is never an object, so an empty table is not ambiguous.

local function escape(character) return format("\\u%04x", byte(character)) end

-- Names come back in every frame, so each is quoted once.
local quoted = {}
local remembered = 0
local function quote(text)
  local json = quoted[text]
  if json then return json end
  -- One byte that is not UTF-8 would spoil the whole frame.
  json = '"' .. text:gsub(utf8.len(text) and '[%c"\\]' or '[%c"\\\128-\255]', escape) .. '"'
  if remembered > 65536 then quoted, remembered = {}, 0 end
  if #text < 64 then quoted[text], remembered = json, remembered + 1 end
  return json
end

local function value(item)
  local kind = type(item)
  if kind == "number" then
    if item - item ~= 0 then return "null" end -- NaN or infinite
    return format(item % 1 == 0 and "%.17g" or "%.15g", item)
  end
  if kind == "string" then return quote(item) end
  if kind == "boolean" then return tostring(item) end
  if item == nil or item == Wits.null then return "null" end
  if kind ~= "table" or (item[1] == nil and next(item)) then
    error("wits: a value must be a string, number, boolean or list, not " .. tostring(item), 0)
  end
  local items = {}
  for index = 1, #item do items[index] = value(item[index]) end
  return "[" .. concat(items, ",") .. "]"
end

local function object(slots)
  local json
  for key, item in pairs(slots or {}) do
    json = (json and json .. "," or "{") .. quote(tostring(key)) .. ":" .. value(item)
  end
  return json and json .. "}" or "{}"
end

---------------------------------------------------------------------------------------------------
-- Reading JSON, which the node always writes correctly. Each reader gives the next position too.

local UNESCAPED = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }
local QUOTE, COMMA, BRACKET, BRACE = byte('",[{', 1, 4)

local function readEscaped(text, at)
  local parts = {}
  while true do
    local stop = find(text, '["\\]', at)
    parts[#parts + 1] = sub(text, at, stop - 1)
    if byte(text, stop) == QUOTE then return concat(parts), stop + 1 end
    local letter = sub(text, stop + 1, stop + 1)
    parts[#parts + 1], at = UNESCAPED[letter] or letter, stop + 2
    if letter == "u" then
      local code = tonumber(sub(text, at, at + 3), 16)
      if code >= 0xD800 and code < 0xDC00 then
        at = at + 6
        code = 0x10000 + (code - 0xD800) * 1024 + tonumber(sub(text, at, at + 3), 16) - 0xDC00
      end
      parts[#parts], at = utf8.char(code), at + 4
    end
  end
end

local function readString(text, at)
  local stop = find(text, '"', at + 1, true)
  local plain = sub(text, at + 1, stop - 1)
  if find(plain, "\\", 1, true) then return readEscaped(text, at + 1) end
  return plain, stop + 1
end

local function skipSpace(text, at)
  if byte(text, at) > 32 then return at end
  return (find(text, "%S", at))
end

local function read(text, at)
  at = skipSpace(text, at)
  local first = byte(text, at)
  if first == QUOTE then return readString(text, at) end
  if first ~= BRACE and first ~= BRACKET then
    local stop = find(text, "[%s,%]}]", at)
    local word = sub(text, at, stop - 1)
    if word == "null" then return nil, stop end
    return tonumber(word) or word == "true", stop
  end
  local whole = {}
  at = skipSpace(text, at + 1)
  if byte(text, at) == first + 2 then return whole, at + 1 end
  repeat
    local key, item
    if first == BRACE then
      key, at = readString(text, skipSpace(text, at))
      whole[key], at = read(text, skipSpace(text, at) + 1)
    else
      item, at = read(text, at)
      if item == nil then item = Wits.null end -- a list has no holes
      whole[#whole + 1] = item
    end
    at = skipSpace(text, at) + 1
  until byte(text, at - 1) ~= COMMA
  return whole, at
end

---------------------------------------------------------------------------------------------------
-- The outbox holds each list of the next frame, as pieces of JSON.

local function queue(self, list, json)
  if #json > MOST_BYTES / 2 then error("wits: an item of " .. list .. " is over 4 MiB", 0) end
  local items = self.outbox[list]
  items[#items + 1] = json
end

local function emptyOutbox(self)
  self.outbox, self.posed, self.despawned = {}, {}, {}
  for _, list in ipairs(LISTS) do self.outbox[list] = {} end
end

-- A later pose replaces one that has not been sent.
local function queuePose(self, key, json)
  local poses = self.outbox.poses
  local index = self.posed[key] or #poses + 1
  poses[index], self.posed[key] = json, index
end

local function send(self, line)
  self.unsent, self.unanswered = self.unsent .. line .. "\n", self.unanswered + 1
end

-- One frame, or several if it would be too long. They keep the order of the lists.
local function sendOutbox(self, outbox)
  local head = '{"time":' .. value(outbox.time or self.time)
  local parts, room = { head }, MOST_BYTES
  for _, list in ipairs(LISTS) do
    local items, first = outbox[list], 1
    for index = 1, #items do
      room = room - #items[index] - 1
      if room < 0 or index == #items then
        parts[#parts + 1] = '"' .. list .. '":[' .. concat(items, ",", first, index) .. "]"
        first = index + 1
      end
      if room < 0 then
        send(self, concat(parts, ",") .. "}")
        parts, room = { head }, MOST_BYTES
      end
    end
  end
  if outbox.save then parts[#parts + 1] = '"save":' .. outbox.save end
  send(self, concat(parts, ",") .. "}")
end

-- Whatever is queued from now on is applied after all that is queued so far.
local function endFrame(self)
  self.earlier[#self.earlier + 1], self.outbox.time = self.outbox, self.time
  emptyOutbox(self)
end

local function sendFrames(self)
  for _, outbox in ipairs(self.earlier) do sendOutbox(self, outbox) end
  sendOutbox(self, self.outbox)
  if self.rewind then send(self, self.rewind) end
  self.earlier, self.rewind = {}, nil
  emptyOutbox(self)
end

---------------------------------------------------------------------------------------------------
-- Actions. Once one has ended or been cancelled, its methods do nothing.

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

---------------------------------------------------------------------------------------------------
-- Answers.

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

local function queueObservers(self)
  for _, json in pairs(self.observers) do queue(self, "observers", json) end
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
  emptyOutbox(self) -- it is all about the old game
  self.earlier, self.time = {}, answer.time
  queueObservers(self)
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
  queueObservers(self)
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

---------------------------------------------------------------------------------------------------
-- The connection.

local function lose(self)
  if self.tcp then self.tcp:close() end
  self.tcp, self.retryAt = nil, socket.gettime() + RETRY_SECONDS
  if not self.connected then return end
  self.connected = false
  for _, action in ipairs(self.lasting) do cancel(self, action) end
  -- A node that has restarted would take these ids for others.
  for _, outbox in ipairs({ self.outbox, unpack(self.earlier) }) do
    outbox.results, outbox.requests, outbox.queries, outbox.watch = {}, {}, {}, {}
    outbox.approvals, outbox.observers = {}, {}
  end
  failRequests(self)
  call(self, self.onDisconnect)
end

local function tokenOf(self) return self.options.token or os.getenv("WITS_BRIDGE_TOKEN") end

local function dial(self)
  self.tcp, self.unsent, self.unread, self.unanswered = socket.tcp(), "", {}, 0
  self.tcp:settimeout(0)
  local ok, fault = self.tcp:connect(self.host, self.port)
  if not ok and fault ~= "timeout" then return lose(self) end
  self.tcp:setoption("tcp-nodelay", true)
  self.tcp:setoption("keepalive", true)
  local skills, given = {}, self.options
  for name in pairs(self.skills) do skills[#skills + 1] = name end
  self.isDialling = true
  send(self, object({
    hello = 1, engine = given.engine or "love", actions = skills, lockstep = given.lockstep,
    token = tokenOf(self), steering = self.onSteer ~= nil,
    kinds = given.kinds, npcs = given.npcs,
  }))
end

-- Writes and reads as much as the socket will take and give. It never waits.
local function pump(self)
  if not self.tcp then return end
  if self.isDialling then
    if not select(2, socket.select(nil, { self.tcp }, 0))[1] then return end
    self.isDialling = false
  end
  if self.unsent ~= "" then
    local sent, fault, partly = self.tcp:send(self.unsent)
    if not sent and fault ~= "timeout" then return lose(self) end
    self.unsent = sub(self.unsent, (sent or partly) + 1)
  end
  while self.tcp do
    local line, fault, part = self.tcp:receive("*l")
    if not line and fault ~= "timeout" then return lose(self) end
    if line or part ~= "" then self.unread[#self.unread + 1] = line or part end
    if not line then return end
    line, self.unread, self.unanswered = concat(self.unread), {}, self.unanswered - 1
    apply(self, (read(line, 1)))
  end
end

local function exchange(self, seconds)
  local deadline = socket.gettime() + seconds
  pump(self)
  while self.tcp and self.unanswered > 0 and socket.gettime() < deadline do
    local left = math.max(deadline - socket.gettime(), 0)
    socket.select({ self.tcp }, self.unsent ~= "" and { self.tcp } or nil, left)
    pump(self)
  end
end

-- Waits for the welcome of a node that may still be starting.
local function awaitWelcome(self)
  local deadline = (self.launchedAt or 0) + PATIENCE_SECONDS
  repeat
    if not self.tcp then dial(self) end
    exchange(self, PATIENCE_SECONDS)
    if not self.connected then socket.sleep(0.02) end
  until self.connected or socket.gettime() > deadline
end

-- A launched node ends with the engine that has sent it a frame, so one that has had none gets one.
local function dismiss(self)
  while self.launchedAt do
    local tcp = socket.connect(self.host, self.port)
    if tcp then
      tcp:settimeout(1)
      tcp:send(object({ hello = 1, token = tokenOf(self) }) .. "\n{}\n")
      tcp:receive("*l")
      tcp:close()
    end
    if tcp or socket.gettime() > self.launchedAt + FAREWELL_SECONDS then self.launchedAt = nil end
    socket.sleep(0.02)
  end
end

---------------------------------------------------------------------------------------------------
-- What a game calls.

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
  emptyOutbox(self)
  return self
end

-- Starts `wits run`, which ends when the game does. Lua cannot read a child's output without
-- blocking, so the adapter picks the port.
function Wits.launch(scenario, options)
  local probe = assert(socket.bind("127.0.0.1", 0))
  local port = select(2, probe:getsockname())
  probe:close()
  local words = { os.getenv("WITS") or "wits", "run", "--tcp", port, "--exit-with-engine" }
  for _, word in ipairs(options and options.args or NONE) do words[#words + 1] = word end
  words[#words + 1], words[#words + 2] = "--", scenario
  local windows = package.config:sub(1, 1) == "\\"
  for index, word in ipairs(words) do
    words[index] = windows and '"' .. word .. '"'
      or "'" .. tostring(word):gsub("'", [['\'']]) .. "'"
  end
  os.execute(format(windows and 'start "" /b %s' or "%s &", concat(words, " ")))
  local self = Wits.connect(port, options)
  self.launchedAt, self.finalizer = socket.gettime(), newproxy(true)
  getmetatable(self.finalizer).__gc = function() dismiss(self) end -- as after an error in love.load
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
  if self.despawned[npc] then endFrame(self) end -- within one frame, the birth would come first
  self.npcs[npc], self.unborn[npc] = kind, true
  queue(self, "spawn", format('{"npc":%s,"kind":%s,"dna":%s,"beliefs":%s}',
    quote(npc), quote(kind), object(dna), value(beliefs or NONE)))
end

function Wits:despawn(npc)
  forget(self, npc)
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
  call(self, self.onFrame)
  self.outbox.save = value(name)
  endFrame(self)
end

function Wits:load(name) self.rewind = object({ load = name }) end

function Wits:reset() self.rewind = object({ reset = true }) end

local function doWithout(self)
  local percepts = self.outbox.percepts
  if #percepts > 2 * MOST_WAITING then
    self.outbox.percepts = table.move(percepts, #percepts - MOST_WAITING + 1, #percepts, 1, {})
    self.onError("over " .. MOST_WAITING .. " percepts wait for Wits, so the oldest are dropped")
  end
  if self.launchedAt and socket.gettime() > self.launchedAt + PATIENCE_SECONDS then
    self.launchedAt = nil
    self.onError("wits has not started; see stderr. It must be on the PATH, or named in WITS")
  end
end

-- Call it once a frame. It waits only in lockstep.
function Wits:update(dt)
  self.time = self.time + dt
  advance(self, dt)
  if self.options.lockstep and not self.hasBegun then awaitWelcome(self) end
  self.hasBegun = true
  if not self.tcp and socket.gettime() >= self.retryAt then dial(self) end
  pump(self)
  if not self.connected then return doWithout(self) end
  if self.unanswered > 0 then return end
  call(self, self.onFrame)
  self.unborn = {}
  sendFrames(self)
  exchange(self, self.options.lockstep and PATIENCE_SECONDS or 0)
end

-- Sends what is queued, and hangs up. A launched node then ends.
function Wits:close()
  if self.connected then
    sendFrames(self)
    exchange(self, FAREWELL_SECONDS)
  end
  lose(self)
  dismiss(self)
  self.retryAt = math.huge
end

return Wits
