-- The :Qwen… commands. Each takes the table that nvim_create_user_command passes.
local server = require('qwenmd.server')

local M = {}

local destinations = { 'project', 'user', 'team', 'qwen', 'local', 'global' }

local function report(result)
  vim.notify(result.message)
  -- The server may have written a file that is open here.
  vim.cmd.checktime()
end

--- Runs a command that writes. The server changes an open file in its buffer, but Qwen
--- Code reads the disk, so that file is saved unless it holds the user's own edits.
local function write(name, arguments)
  local clean = vim.tbl_filter(function(buffer)
    return not vim.bo[buffer].modified
  end, vim.api.nvim_list_bufs())
  server.run(name, arguments, function(result)
    for _, buffer in ipairs(result.path and clean or {}) do
      local path = vim.api.nvim_buf_is_loaded(buffer) and vim.uv.fs_realpath(vim.api.nvim_buf_get_name(buffer))
      if path and path == vim.uv.fs_realpath(result.path) then
        vim.api.nvim_buf_call(buffer, function()
          vim.cmd('silent update')
        end)
      end
    end
    report(result)
  end)
end

function M.complete_destination(lead)
  return vim.iter(destinations)
    :map(function(name)
      return '--to=' .. name
    end)
    :filter(function(option)
      return vim.startswith(option, lead)
    end)
    :totable()
end

function M.remember(call)
  local uri = server.here()
  local to, text = call.args:match('^%-%-to[= ](%S+)%s*(.*)$')
  text = text or call.args
  if text == '' and call.range > 0 then
    text = table.concat(vim.api.nvim_buf_get_lines(0, call.line1 - 1, call.line2, true), '\n')
  end
  local function save(fact)
    if fact and fact ~= '' then
      write('remember', { uri = uri, text = fact, to = to })
    end
  end
  if text == '' then
    vim.ui.input({ prompt = 'Remember: ' }, save)
  else
    save(text)
  end
end

function M.forget(call)
  local uri = server.here()
  if call.bang then
    return write('forget', { uri = uri, text = call.args, yes = true })
  end
  server.run('forget', { uri = uri, text = call.args }, function(found)
    if #found.matches == 0 then
      return report(found)
    end
    vim.ui.select(found.matches, {
      prompt = 'Forget which memory?',
      format_item = function(memory)
        return ('%s (%s)'):format(memory.text:gsub('%s+', ' '), memory.tier)
      end,
    }, function(memory)
      if memory then
        write('forget', { uri = uri, text = call.args, paths = { memory.path }, yes = true })
      end
    end)
  end)
end

function M.restore(call)
  write('restore', { uri = server.here(), id = call.fargs[1] })
end

function M.context(call)
  require('qwenmd.context').open(call.bang and 'raw' or 'text')
end

return M
