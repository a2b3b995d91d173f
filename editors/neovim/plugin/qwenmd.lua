if vim.g.loaded_qwenmd then
  return
end
vim.g.loaded_qwenmd = true

local function define(name, options)
  vim.api.nvim_create_user_command('Qwen' .. name, function(call)
    require('qwenmd')[name:lower()](call)
  end, options)
end

define('Remember', {
  desc = 'Save the text, or the lines in the range, for Qwen Code',
  nargs = '*',
  range = true,
  complete = function(lead)
    return require('qwenmd').complete_destination(lead)
  end,
})
define('Forget', { desc = 'Remove the memories that match the text', nargs = '+', bang = true })
define('Restore', { desc = 'Bring back the memories that were last removed', nargs = '?' })
define('Context', { desc = 'Show what Qwen Code loads; with !, the exact text', bang = true })
