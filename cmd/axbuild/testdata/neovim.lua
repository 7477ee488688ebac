-- Edits the open file as a user would, and waits for what Neovim should then show.

local function await(what, test)
  assert(vim.wait(60000, test, 10), 'waited in vain for ' .. what .. ': ' .. vim.inspect(vim.diagnostic.get(0)))
end

local function diagnostic(word, marked)
  await(word, function()
    local d = vim.diagnostic.get(0)[1]
    return d ~= nil and vim.startswith(d.message, word) and vim.fn.getline(d.lnum + 1):sub(d.col + 1, d.end_col) == marked
  end)
end

local function lens(title)
  await('the lens ' .. title, function()
    local first = vim.lsp.codelens.get({ bufnr = 0 })[1]
    return first ~= nil and vim.startswith(first.lens.command.title, title)
  end)
end

local passed, fault = pcall(function()
  diagnostic('refuted', "'😀' != '' and result > n")
  lens('refuted')

  vim.cmd('1s/> n/> wrong/')
  diagnostic('invalid', 'wrong')

  vim.cmd('1s/> wrong/>= n/')
  lens('verify')
  vim.cmd.write()
  lens('proved')
  assert(#vim.diagnostic.get(0) == 0)

  vim.lsp.enable('axbuild', false)
  await('the server to exit', function()
    return #vim.lsp.get_clients({ _uninitialized = true }) == 0
  end)
end)
print(passed and 'all seen' or fault)
vim.cmd(passed and 'qall!' or 'cquit')
