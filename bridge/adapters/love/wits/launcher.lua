-- Starts `wits run`, waits for it and sees that it ends with the game.
local here = (...):match(".*%.")
local socket, connection = require("socket"), require(here .. "connection")
local object = require(here .. "json").object

local concat, format = table.concat, string.format
local PATIENCE_SECONDS, FAREWELL_SECONDS = connection.PATIENCE_SECONDS, connection.FAREWELL_SECONDS

-- Gives the port. Lua cannot read a child's output without blocking, so the adapter picks it.
local function start(scenario, args)
  local probe = assert(socket.bind("127.0.0.1", 0))
  local port = select(2, probe:getsockname())
  probe:close()
  local words = { os.getenv("WITS") or "wits", "run", "--tcp", port, "--exit-with-engine" }
  for _, word in ipairs(args) do words[#words + 1] = word end
  words[#words + 1], words[#words + 2] = "--", scenario
  local windows = package.config:sub(1, 1) == "\\"
  for index, word in ipairs(words) do
    words[index] = windows and '"' .. word .. '"'
      or "'" .. tostring(word):gsub("'", [['\'']]) .. "'"
  end
  os.execute(format(windows and 'start "" /b %s' or "%s &", concat(words, " ")))
  return port
end

-- Waits for the welcome of a node that may still be starting.
local function awaitWelcome(self)
  local deadline = (self.launchedAt or 0) + PATIENCE_SECONDS
  repeat
    if not self.tcp then connection.dial(self) end
    connection.exchange(self, PATIENCE_SECONDS)
    if not self.connected then socket.sleep(0.02) end
  until self.connected or socket.gettime() > deadline
end

-- A launched node ends with the engine that has sent it a frame, so one that has had none gets one.
local function dismiss(self)
  while self.launchedAt do
    local tcp = socket.connect(self.host, self.port)
    if tcp then
      tcp:settimeout(1)
      tcp:send(object({ hello = 1, token = connection.tokenOf(self) }) .. "\n{}\n")
      tcp:receive("*l")
      tcp:close()
    end
    if tcp or socket.gettime() > self.launchedAt + FAREWELL_SECONDS then self.launchedAt = nil end
    socket.sleep(0.02)
  end
end

local function attach(self)
  self.launchedAt, self.finalizer = socket.gettime(), newproxy(true)
  getmetatable(self.finalizer).__gc = function() dismiss(self) end -- as after an error in love.load
end

local function reportIfOverdue(self)
  if self.launchedAt and socket.gettime() > self.launchedAt + PATIENCE_SECONDS then
    self.launchedAt = nil
    self.onError("wits has not started; see stderr. It must be on the PATH, or named in WITS")
  end
end

return {
  start = start, attach = attach, awaitWelcome = awaitWelcome, reportIfOverdue = reportIfOverdue,
  dismiss = dismiss,
}
