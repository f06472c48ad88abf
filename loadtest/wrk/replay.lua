-- wrk -s loadtest/wrk/replay.lua URL -- DIRECTORY
-- Thread N sends the lines of DIRECTORY/N in a loop. A line is METHOD, a tab, PATH, a tab, BODY.

local thread_count = 0

function setup(thread)
  thread:set("thread_index", thread_count)
  thread_count = thread_count + 1
end

local requests, request_index = {}, 0

function init(args)
  wrk.headers["User-Agent"] = "wrk"
  for line in io.lines(args[1] .. "/" .. thread_index) do
    local method, path, body = line:match("^(%u+)\t([^\t]+)\t(.*)$")
    wrk.method, wrk.path, wrk.body = method, path, body ~= "" and body or nil
    wrk.headers["Content-Type"] = wrk.body and "application/json"
    requests[#requests + 1] = wrk.format()
  end
  if #requests == 1 then
    request = nil -- wrk then sends the request in the wrk table, and never enters Lua during the run
  end
  if thread_index == 0 then
    io.stderr:write("lab:start\n")
  end
end

function request()
  request_index = request_index % #requests + 1
  return requests[request_index]
end

function done(summary, latency)
  local errors = summary.errors
  io.stderr:write("lab:end\n")
  io.write(string.format(
    '\nlab:summary {"responses":%d,"error_statuses":%d,"socket_errors":%d,"timeouts":%d,' ..
      '"avg":%f,"med":%f,"p(95)":%f,"p(99)":%f,"max":%f}\n',
    summary.requests, errors.status, errors.connect + errors.read + errors.write, errors.timeout,
    latency.mean / 1000, latency:percentile(50) / 1000, latency:percentile(95) / 1000,
    latency:percentile(99) / 1000, latency.max / 1000))
end
