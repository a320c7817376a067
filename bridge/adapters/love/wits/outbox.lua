-- The outbox holds each list of the next frame, as pieces of JSON.
local here = (...):match(".*%.")
local value = require(here .. "json").value

local concat = table.concat

local MOST_BYTES = 8 * 2 ^ 20 -- in a frame: half of what the node accepts
local MOST_WAITING = 100000 -- percepts that are kept while there is no node
-- The order in which the node applies the lists of a frame.
local LISTS = { "spawn", "dna", "observers", "poses", "percepts", "results", "approvals", "detail",
  "requests", "queries", "watch", "despawn" }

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

local function queueObservers(self)
  for _, json in pairs(self.observers) do queue(self, "observers", json) end
end

local function dropOldPercepts(self)
  local percepts = self.outbox.percepts
  if #percepts <= 2 * MOST_WAITING then return end
  self.outbox.percepts = table.move(percepts, #percepts - MOST_WAITING + 1, #percepts, 1, {})
  self.onError("over " .. MOST_WAITING .. " percepts wait for Wits, so the oldest are dropped")
end

return {
  queue = queue, queuePose = queuePose, queueObservers = queueObservers, empty = emptyOutbox,
  endFrame = endFrame, send = send, sendFrames = sendFrames, dropOldPercepts = dropOldPercepts,
}
