local M = {}

local function check_server()
  local command = vim.lsp.config.qwenmd.cmd
  if type(command) ~= 'table' then
    return vim.health.info('The server is started by a function of yours')
  end
  if vim.fn.executable(command[1]) == 0 then
    return vim.health.error(command[1] .. ' was not found', {
      'Put qwenmd-ls on PATH, or name it:',
      "vim.lsp.config('qwenmd', { cmd = { '/path/to/qwenmd-ls', '--stdio' } })",
    })
  end
  local run = vim.system({ command[1], '--version' }, { text = true }):wait(30000)
  if run.code ~= 0 then
    return vim.health.error(command[1] .. ' --version failed: ' .. vim.trim(run.stderr))
  end
  vim.health.ok(('%s (%s)'):format(vim.trim(run.stdout), vim.fn.exepath(command[1])))
end

function M.check()
  vim.health.start('qwenmd')
  if vim.fn.has('nvim-0.11.2') == 0 then
    return vim.health.error('Neovim 0.11.2 or later is needed')
  end
  check_server()
  if vim.lsp.is_enabled('qwenmd') then
    vim.health.ok('Enabled for Markdown files')
  else
    vim.health.warn('Not enabled, so files get no findings', "Add vim.lsp.enable('qwenmd') to init.lua")
  end
  if vim.fn.executable('git') == 1 then
    vim.health.ok('git found')
  else
    vim.health.warn('git was not found, so the .gitignore checks and team sync are off', 'Put git on PATH')
  end
end

return M
