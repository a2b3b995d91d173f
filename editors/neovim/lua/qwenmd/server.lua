-- Runs the server's commands from any buffer, Markdown or not.
local M = {}

--- The current file, or the working folder in a buffer that is not a file.
---@return string uri
function M.here()
  local name = vim.api.nvim_buf_get_name(0)
  local is_file = name ~= '' and vim.bo.buftype == ''
  return vim.uri_from_fname(is_file and name or vim.fn.getcwd())
end

---@param message string
function M.fail(message)
  vim.notify('qwenmd: ' .. message, vim.log.levels.ERROR)
end

---@return vim.lsp.Client?
local function client()
  local config = vim.lsp.config.qwenmd
  -- vim.lsp.start wants the root as a path, where vim.lsp.enable takes a function.
  local root = vim.fs.root(0, '.git')
  config = vim.tbl_extend('force', config, { name = 'qwenmd' })
  config.root_dir = root
  local id = vim.lsp.start(config, { attach = false, silent = true, reuse_client = config.reuse_client })
  local started = id and vim.lsp.get_client_by_id(id)
  local function settled()
    return started.initialized or started:is_stopped()
  end
  return started and vim.wait(30000, settled, 10) and started.initialized and started or nil
end

--- Runs qwenmd.<name>, and shows the error if it fails.
---@param name string
---@param arguments table
---@param on_result fun(result: any)
function M.run(name, arguments, on_result)
  local server = client()
  if not server then
    return M.fail('the server did not start; see :checkhealth qwenmd')
  end
  local params = { command = 'qwenmd.' .. name, arguments = { arguments } }
  server:request('workspace/executeCommand', params, function(err, result)
    if err then
      return M.fail(err.message)
    end
    on_result(result)
  end)
end

return M
