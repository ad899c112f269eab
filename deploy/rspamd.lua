-- Threat Sentinel's verdict on each message, as rspamd symbols. Copy this file to /etc/rspamd/plugins.d/sentinel.lua,
-- and add a section to /etc/rspamd/rspamd.conf.local:  sentinel { url = "http://127.0.0.1:3000"; }

local auth_symbols = require("lua_auth_results").default_settings
local http = require "rspamd_http"
local logger = require "rspamd_logger"
local ucl = require "ucl"
local util = require "rspamd_util"

local N = "sentinel"
local FAIL = "SENTINEL_FAIL"
local MAX_REASON_LENGTH = 240

-- No score is below zero: that no threat was found does not make a mail wanted.
local SYMBOLS = {
  SENTINEL_MALICIOUS = { 6.0, "Threat Sentinel finds the message malicious" },
  SENTINEL_SUSPICIOUS = { 3.0, "Threat Sentinel finds the message suspicious" },
  SENTINEL_UNKNOWN = { 0.0, "Threat Sentinel cannot tell, or could not read all of the message" },
  SENTINEL_BENIGN = { 0.0, "Threat Sentinel found no threat in the message" },
  [FAIL] = { 0.0, "Threat Sentinel did not judge the message" },
}

local function matching(pattern)
  return function(value) return type(value) == "string" and value:find(pattern) end
end

local RULES = {
  url = { matching "^https?://[^%s/?#][^%s?#]*$", "must be the server's address, such as http://127.0.0.1:3000" },
  key = { matching "^[!-~]+$", "must be the server's SENTINEL_API_KEY, in quotes" },
  timeout = { function(value) return type(value) == "number" and value > 0 end, "must be a time, such as 5s" },
  authserv_id = { matching "^[%w._-]+$", "must be a host's name" },
  enabled = { function() return true end },
}

-- The timeout is below rspamd's task_timeout of 8 seconds, so that the failure is told.
local settings = { url = "http://127.0.0.1:3000", timeout = 5.0 }
-- With a wrong setting, each message gets the failure's symbol. A plugin that did not load would go unnoticed.
local wrong_setting
for name, value in pairs(rspamd_config:get_all_opt(N) or {}) do
  local rule = RULES[name] or { function() end, "is no setting: there are url, key, timeout and authserv_id" }
  if rule[1](value) then
    settings[name] = value
  else
    wrong_setting = string.format("%s in the section %s %s", name, N, rule[2])
    logger.errx(rspamd_config, "%s", wrong_setting)
  end
end

-- Of the symbols of one check, the result that fired, and its first option.
local function result_of(task, symbols)
  for result, symbol in pairs(symbols) do
    local found = task:get_symbol(symbol)
    if found then return result, (found[1].options or {})[1] end
  end
end

-- A sender chooses these names, so nothing else of them may reach the header.
local function domain(name)
  return tostring(name or ""):match "^[%w._-]+$" or "invalid"
end

-- rspamd's own header quotes the sender's text, and names no domain where SPF passed for a HELO.
local function own_results(task)
  local results = { settings.authserv_id or domain(task:get_request_header "MTA-Name" or util.get_hostname()) }
  local function add(...) results[#results + 1] = string.format(...) end

  local spf = result_of(task, auth_symbols.spf_symbols)
  local sender = ((task:get_from { "smtp", "orig" } or {})[1] or {}).domain
  if spf then add("spf=%s smtp.mailfrom=%s", spf, domain(sender ~= "" and sender or task:get_helo())) end

  for _, signature in ipairs(task:get_dkim_results() or {}) do
    add("dkim=%s header.d=%s", ({ allow = "pass", reject = "fail" })[signature.result] or "none", domain(signature.domain))
  end
  if result_of(task, auth_symbols.dkim_symbols) then add "dkim=none" end

  local dmarc, checked = result_of(task, auth_symbols.dmarc_symbols)
  local policy = ({ reject = "reject", quarantine = "quarantine", softfail = "none" })[dmarc]
  if policy then
    add("dmarc=fail (policy=%s)", policy)
  elseif dmarc then
    add("dmarc=%s header.from=%s", dmarc, domain(checked))
  end

  local arc = result_of(task, auth_symbols.arc_symbols)
  if arc then add("arc=%s", arc == "reject" and "fail" or arc) end
  if #results == 1 then add "none" end
  return table.concat(results, "; ")
end

local RESULTS_NAME = ("authentication-results"):gsub(".", function(character)
  return character == "-" and "%-" or "[" .. character .. character:upper() .. "]"
end)

-- The message with rspamd's results in the place of any that came with it, ARC's included. The name is changed wherever
-- it stands in the header, so it is no matter where another parser would begin a line.
local function message_of(task)
  local raw = tostring(task:get_content())
  local header_end = raw:find "\n\r?\n" or #raw
  return {
    -- The second line takes a first one of the sender's that begins with a space, which would continue the results.
    "Authentication-Results: " .. own_results(task) .. "\r\nReceived: by rspamd\r\n",
    (raw:sub(1, header_end):gsub(RESULTS_NAME, "Unverified-Results")),
    raw:sub(header_end + 1),
  }
end

-- Options go into logs and headers: short, in ASCII, defanged, and without the marks that part them there.
local function inert(text)
  return (tostring(text):gsub("[\194-\244][\128-\191]*", "?"):sub(1, MAX_REASON_LENGTH):gsub("[^ -~]", "?")
    :gsub("[,;]", ""):gsub("[<>%[%]\\]", "?"):gsub("%.%f[%w?]", "[.]"):gsub(":%f[/]", "[:]"))
end

local function fail(task, cause)
  logger.warnx(task, "no verdict from the url in the section %s: %s", N, inert(cause))
  task:insert_result(FAIL, 1.0, inert(cause))
end

-- Raises an error where the reply is not a verdict.
local function add_verdict(task, reply)
  local symbol = "SENTINEL_" .. reply.verdict:upper()
  assert(SYMBOLS[symbol] and symbol ~= FAIL)
  local options = { string.format("%.16f", reply.probability):sub(1, 4) }
  for _, reason in ipairs(reply.reasons) do options[#options + 1] = inert(reason.code .. ": " .. reason.message) end
  task:insert_result(symbol, 1.0, options)
end

local function read_reply(task, err, status, body)
  if err then return fail(task, err) end
  local parser = ucl.parser()
  local reply = body and parser:parse_string(tostring(body)) and parser:get_object()
  if status == 401 then
    fail(task, "HTTP 401 unauthorized: the key in the section sentinel is not the server's")
  elseif status ~= 200 then
    local has_code, code = pcall(function() return reply.error.code end)
    fail(task, string.format("HTTP %s %s", status, has_code and code or "error"))
  elseif not pcall(add_verdict, task, reply) then
    fail(task, "the reply is no verdict")
  end
end

local function check(task)
  if wrong_setting then return task:insert_result(FAIL, 1.0, inert(wrong_setting)) end
  local is_sent = http.request {
    task = task,
    url = settings.url:gsub("/+$", "") .. "/api/classify/message",
    body = message_of(task),
    mime_type = "message/rfc822",
    headers = { Authorization = settings.key and "Bearer " .. settings.key },
    timeout = settings.timeout,
    callback = function(...) read_reply(task, ...) end,
  }
  if not is_sent and not task:has_symbol(FAIL) then fail(task, "cannot connect") end
end

local id = rspamd_config:register_symbol { name = "SENTINEL_CHECK", type = "callback", callback = check, group = N }
for name, symbol in pairs(SYMBOLS) do
  rspamd_config:register_symbol {
    name = name, type = "virtual", parent = id, group = N, score = symbol[1], description = symbol[2], one_shot = true,
  }
end
for _, sender_check in ipairs { "SPF_CHECK", "DKIM_CHECK", "DMARC_CHECK", "ARC_CHECK" } do
  rspamd_config:register_dependency("SENTINEL_CHECK", sender_check)
end
