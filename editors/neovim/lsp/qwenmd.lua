---@type vim.lsp.Config
return {
  cmd = { 'qwenmd-ls', '--stdio' },
  -- Any Markdown file can be imported. The server is silent on files that Qwen Code never reads.
  filetypes = { 'markdown', 'json', 'jsonc' },
  root_dir = function(buffer, attach)
    local path = vim.fs.normalize(vim.api.nvim_buf_get_name(buffer))
    local ours = vim.bo[buffer].filetype == 'markdown'
      or vim.endswith(path, '/.qwen/settings.json')
      or vim.endswith(path, '/.qwenmd.json')
    if ours then
      attach(vim.fs.root(buffer, '.git'))
    end
  end,
  -- The server finds each file's project itself. Sharing one process lets an
  -- unsaved ~/.qwen/QWEN.md count in every project.
  reuse_client = function(client, config)
    return client.name == config.name and not client:is_stopped()
  end,
  capabilities = { experimental = { qwenmdChanged = true } },
  handlers = {
    ['qwenmd/changed'] = function()
      require('qwenmd.context').refresh()
    end,
  },
}
