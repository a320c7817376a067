-- The TCP connection, which is made again whenever it is lost.
local here = (...):match(".*%.")
local socket, json = require("socket"), require(here .. "json")
local actions, answers = require(here .. "actions"), require(here .. "answers")
local send = require(here .. "outbox").send

local concat, sub = table.concat, string.sub

local RETRY_SECONDS = 0.25

local function lose(self)
  if self.tcp then self.tcp:close() end
  self.tcp, self.retryAt = nil, socket.gettime() + RETRY_SECONDS
  if not self.connected then return end
  self.connected = false
  for _, action in ipairs(self.lasting) do actions.cancel(self, action) end
  -- A node that has restarted would take these ids for others.
  for _, outbox in ipairs({ self.outbox, unpack(self.earlier) }) do
    outbox.results, outbox.requests, outbox.queries, outbox.watch = {}, {}, {}, {}
    outbox.approvals, outbox.observers = {}, {}
  end
  answers.failRequests(self)
  actions.call(self, self.onDisconnect)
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
  send(self, json.object({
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
    answers.apply(self, (json.read(line, 1)))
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

return {
  PATIENCE_SECONDS = 10, -- for an answer in lockstep, and for a launched node to listen
  FAREWELL_SECONDS = 3,
  tokenOf = tokenOf, dial = dial, pump = pump, exchange = exchange, lose = lose,
}
