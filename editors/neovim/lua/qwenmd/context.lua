-- Read-only windows on what Qwen Code loads, which follow edits.
local server = require('qwenmd.server')

local M = {}

--- The arguments of qwenmd.context, by the buffer that shows the result.
---@type table<integer, {uri: string, format: string}>
local views = {}

local function fill(buffer, text)
  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, vim.split((text:gsub('\n$', '')), '\r?\n'))
  vim.bo[buffer].modifiable = false
end

---@param format 'text'|'raw'
function M.open(format)
  local arguments = { uri = server.here(), format = format }
  server.run('context', arguments, function(text)
    local buffer = vim.api.nvim_create_buf(false, true)
    vim.bo[buffer].bufhidden = 'wipe'
    -- Setting the syntax and not the file type keeps language servers off this copy.
    vim.bo[buffer].syntax = format == 'raw' and 'markdown' or ''
    vim.api.nvim_buf_set_name(buffer, ('qwenmd://%d/context'):format(buffer))
    fill(buffer, text)
    views[buffer] = arguments
    vim.api.nvim_open_win(buffer, true, { vertical = format == 'raw', win = 0 })
  end)
end

function M.refresh()
  for buffer, arguments in pairs(views) do
    if vim.api.nvim_buf_is_loaded(buffer) then
      server.run('context', arguments, function(text)
        if vim.api.nvim_buf_is_loaded(buffer) then
          fill(buffer, text)
        end
      end)
    else
      views[buffer] = nil
    end
  end
end

return M
