-- Drives the language server with Neovim's own client, set up as docs/editors.md says.
-- Usage: nvim --clean -l tests/editors/neovim.lua VMSSLINT

local function read(path)
  return table.concat(vim.fn.readfile(path), "\n")
end

local function wait(what, condition)
  assert(vim.wait(60000, condition, 10), "Timed out waiting for " .. what)
end

local function errors(buffer)
  return vim.diagnostic.get(buffer, { severity = vim.diagnostic.severity.ERROR })
end

local function replace(old, new)
  local text = table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n")
  local first, last = assert(text:find(old, 1, true))
  vim.api.nvim_buf_set_lines(0, 0, -1, true, vim.split(text:sub(1, first - 1) .. new .. text:sub(last + 1), "\n"))
end

vim.env.PATH = vim.fs.dirname(vim.fs.abspath(arg[1])) .. ":" .. vim.env.PATH
vim.cmd("filetype on")
assert(loadstring(read("docs/editors.md"):match("```lua\n(.-)```")))()

local project = vim.fn.tempname()
vim.fn.mkdir(project .. "/.git", "p")
local valid = read("crates/cli/tests/cli/fixtures/valid.tf") .. '\n\nvariable "mode" {}'
vim.fn.writefile(vim.split(valid, "\n"), project .. "/main.tf")
vim.fn.writefile({ 'mode = "manual"' }, project .. "/prod.tfvars")
vim.cmd.edit(project .. "/main.tf")
local buffer = vim.api.nvim_get_current_buf()
wait("the server", function()
  return #vim.lsp.get_clients({ bufnr = buffer }) == 1
end)

-- A diagnostic on unsaved text, after a character of two UTF-16 units.
replace("  os_disk {", "  /* 😀 */ upgrade_mode = var.mode\n  os_disk {")
wait("a diagnostic", function()
  return #errors(buffer) == 1
end)
local found = errors(buffer)[1]
local underlined = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})
assert(found.code == "argument-value-not-allowed", found.code)
assert(underlined[1] == "upgrade_mode = var.mode", underlined[1])

vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.end_col - 2 })
local position = vim.lsp.util.make_position_params(0, "utf-16")
local _, hover = next(vim.lsp.buf_request_sync(0, "textDocument/hover", position, 60000))
assert(vim.startswith(hover.result.contents.value, '`"manual"` from [`prod.tfvars:1`]'), vim.inspect(hover))

-- A fix that edits a file which is not open.
vim.lsp.buf.code_action({
  apply = true,
  filter = function(action)
    return vim.inspect(action.edit):find("prod.tfvars", 1, true) ~= nil
  end,
})
wait("the fix", function()
  return #errors(buffer) == 0
end)
assert(vim.fn.getbufline(project .. "/prod.tfvars", 1)[1] == 'mode = "Manual"')

replace('"operator"', "“operator”")
wait("a syntax error", function()
  return #errors(buffer) > 0
end)
vim.lsp.buf.code_action({ apply = true, context = { only = { "source.fixAll" } } })
wait("all safe fixes", function()
  return #errors(buffer) == 0
end)
assert(vim.fn.search('"operator"') > 0)
print("Neovim: diagnostics, hover and code actions work.\n")
