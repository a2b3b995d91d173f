-- An init.lua that sets the plugin up as the manual says, then plays $SCENARIO.
vim.opt.runtimepath:append(vim.env.PLUGIN)
vim.lsp.enable('qwenmd')

local notices = {}
vim.notify = function(message)
  table.insert(notices, message)
end

local function await(what, condition)
  assert(vim.wait(90000, condition, 20), 'timed out waiting for ' .. what)
end

--- Runs an Ex command and returns the message that it ends with.
local function command(line)
  local seen = #notices
  vim.cmd(line)
  await('the answer to :' .. line, function()
    return #notices > seen
  end)
  return notices[#notices]
end

local function shown(text)
  return vim.iter(vim.api.nvim_list_wins()):any(function(window)
    local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true)
    return table.concat(lines, '\n'):find(text, 1, true) ~= nil
  end)
end

local function await_shown(text)
  await(text .. ' in a window', function()
    return shown(text)
  end)
end

--- Counts the findings with this code, on the line if one is given.
local function findings(code, line)
  return #vim.tbl_filter(function(finding)
    return finding.code == code
  end, vim.diagnostic.get(0, { lnum = line and line - 1 }))
end

local function await_finding(code, line)
  await(('%s on line %d'):format(code, line), function()
    return findings(code, line) == 1
  end)
end

--- A file can have findings before the server is attached to its buffer.
local function edit(name)
  vim.cmd.edit(name)
  await('the server in ' .. name, function()
    return #vim.lsp.get_clients({ bufnr = 0 }) == 1
  end)
end

local function act(title)
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.title:find(title, 1, true) ~= nil
    end,
  })
end

local function indexed(text)
  return vim.iter(vim.fn.glob('~/.qwen/projects/*/memory/MEMORY.md', true, true)):any(function(index)
    return table.concat(vim.fn.readfile(index)):find(text, 1, true) ~= nil
  end)
end

local scenarios = {}

function scenarios.editing()
  edit('QWEN.md')
  await_finding('contradiction', 4)
  await_finding('vague', 5)
  await_finding('import-missing', 9)

  vim.api.nvim_win_set_cursor(0, { 8, 3 })
  vim.lsp.buf.hover()
  await_shown('Prices are whole cents.')
  vim.lsp.buf.definition()
  await('the jump', function()
    return vim.endswith(vim.fs.normalize(vim.api.nvim_buf_get_name(0)), '/docs/style.md')
  end)

  edit('QWEN.md')
  vim.api.nvim_buf_set_lines(0, 8, 9, true, {})
  await('the unsaved edit to clear its finding', function()
    return findings('import-missing') == 0
  end)
  vim.api.nvim_win_set_cursor(0, { 6, 4 })
  act('Remember for this project')
  await('the memory', function()
    return indexed('staging database')
  end)

  edit('.qwen/QWEN.local.md')
  await_finding('local-not-ignored', 1)
  act('.gitignore')
  await('the fix to clear its finding', function()
    return #vim.fn.readfile('.gitignore') > 1 and findings('local-not-ignored') == 0
  end)
end

-- No Markdown file is opened, so the commands must start the server themselves.
function scenarios.memory()
  vim.cmd.edit('src/cart.js')
  command('1QwenRemember')
  assert(indexed('ledger service'), 'the line was not remembered')
  command('QwenRemember --to=user I review diffs side by side')

  local function forget(answer)
    local asked = false
    vim.ui.select = function(items, options, choose)
      assert(options.format_item(items[1]):find('ledger service'), 'the prompt does not show the memory')
      asked = true
      choose(items[answer])
    end
    vim.cmd('QwenForget ledger service')
    await('the prompt', function()
      return asked
    end)
  end
  forget(0)
  command('QwenForget zeppelin') -- a round trip, after which a wrong removal would show
  assert(indexed('ledger service'), 'a cancelled prompt removed the memory')
  local seen = #notices
  forget(1)
  await('the removal', function()
    return #notices > seen
  end)
  assert(not indexed('ledger service'), 'the memory is still indexed')
  command('QwenRestore')
  assert(#vim.lsp.get_clients() == 1, 'the commands started more than one server')
end

function scenarios.saving()
  local function saved(text)
    return table.concat(vim.fn.readfile('QWEN.md')):find(text, 1, true) ~= nil
  end
  edit('QWEN.md')
  command('QwenRemember --to=qwen Invoices are numbered by year')
  assert(saved('numbered by year'), 'the instruction did not reach the disk')
  vim.api.nvim_buf_set_lines(0, 0, 1, true, { '# Draft' })
  command('QwenRemember --to=qwen Coupons expire after a month')
  assert(shown('Coupons expire') and not saved('# Draft'), "the user's own edit was saved")
end

function scenarios.context()
  edit('QWEN.md')
  local buffer = vim.api.nvim_get_current_buf()
  await_finding('import-missing', 9)
  vim.cmd('QwenContext')
  await_shown('tokens')
  vim.cmd.close()
  vim.cmd('QwenContext!')
  await_shown('<!-- Imported from: docs/style.md -->')
  assert(not vim.bo.modifiable, 'the context can be edited')
  vim.api.nvim_buf_set_lines(buffer, 8, 9, true, { '@src/cart.js' })
  await_shown('Refunds go through the ledger service.')
end

function scenarios.health()
  vim.cmd.checkhealth('qwenmd')
  await_shown('git found')
  assert(not shown('ERROR') and not shown('WARNING'), 'a sound set-up is reported as faulty')
  vim.lsp.config('qwenmd', { cmd = { 'no-such-server' } })
  vim.cmd.checkhealth('qwenmd')
  await_shown('no-such-server was not found')
  assert(command('QwenContext'):find('checkhealth'), 'a failed start does not say what to do')
end

vim.api.nvim_create_autocmd('VimEnter', {
  callback = vim.schedule_wrap(function()
    local ok, failure = xpcall(scenarios[vim.env.SCENARIO], debug.traceback)
    if not ok then
      local found = vim.tbl_map(function(finding)
        return finding.message
      end, vim.diagnostic.get())
      io.stderr:write(failure, '\nmessages: ', vim.inspect(notices), '\nfindings: ', vim.inspect(found))
      vim.cmd('cquit!')
    end
    io.stdout:write('passed\n')
    vim.cmd('qall!')
  end),
})
