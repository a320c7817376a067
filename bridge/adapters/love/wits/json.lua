-- Writes and reads the JSON of the protocol.
local utf8 = require("utf8")

local concat, format = table.concat, string.format
local find, byte, sub = string.find, string.byte, string.sub

local null = setmetatable({}, { __tostring = function() return "null" end })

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

-- A value in the protocol is never an object, so an empty table is not ambiguous.
local function value(item)
  local kind = type(item)
  if kind == "number" then
    if item - item ~= 0 then return "null" end -- NaN or infinite
    return format(item % 1 == 0 and "%.17g" or "%.15g", item)
  end
  if kind == "string" then return quote(item) end
  if kind == "boolean" then return tostring(item) end
  if item == nil or item == null then return "null" end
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

-- The node always writes JSON correctly. Each reader gives the next position too.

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
      if item == nil then item = null end -- a list has no holes
      whole[#whole + 1] = item
    end
    at = skipSpace(text, at) + 1
  until byte(text, at - 1) ~= COMMA
  return whole, at
end

return { null = null, quote = quote, value = value, object = object, read = read }
