-- A table in the PDF gets columns that its words fit in. One too wide for that is set smaller, or
-- in several pieces, each with the first column. Widths are estimates, in ems.

if not quarto.doc.is_format("typst") then return {} end

local PAGE, LETTER, PADDING, SMALLEST, LONGEST_WORD = 46, 0.5, 1.1, 0.8, 24

local function all_rows(tbl)
  local rows = pandoc.List(tbl.head.rows):clone()
  for _, body in ipairs(tbl.bodies) do rows:extend(body.head):extend(body.body) end
  return rows .. tbl.foot.rows
end

-- The cells by row and column. A cell that spans several stands in the first, and `false` in the rest.
local function grid_of(rows)
  local grid = rows:map(function() return {} end)
  for y, row in ipairs(rows) do
    local x = 1
    for _, cell in ipairs(row.cells) do
      while grid[y][x] ~= nil do x = x + 1 end
      for down = y, math.min(y + cell.row_span - 1, #rows) do
        for across = x, x + cell.col_span - 1 do grid[down][across] = false end
      end
      grid[y][x] = cell
    end
  end
  return grid
end

local function formula_as_word(math)
  return pandoc.Str((math.text:gsub("\\math%a+", ""):gsub("\\text", ""):gsub("\\%a+", "x"):gsub("[%s{}^_]", "")))
end

-- In ordinary letters: a capital is half as wide again.
local function length(text) return pandoc.layout.real_length(text) + select(2, text:gsub("[%umw@%%]", "")) / 2 end

-- For each column, the width of its longest word and of its longest cell.
local function widths(grid, columns)
  local least, most = {}, {}
  for x = 1, columns do
    local word, line = 0, 0
    for _, cells in ipairs(grid) do
      if cells[x] and cells[x].col_span == 1 then
        local text = pandoc.utils.stringify(cells[x].contents:walk({ Math = formula_as_word }))
        line = math.max(line, length(text))
        for piece in text:gmatch("%S+") do
          -- fitting.typ breaks a longer word.
          word = math.max(word, length(piece) * math.min(1, LONGEST_WORD / #piece))
        end
      end
    end
    least[x], most[x] = word * LETTER + PADDING, line * LETTER + PADDING
  end
  return least, most
end

local function sum(numbers)
  local total = 0
  for _, number in ipairs(numbers) do total = total + number end
  return total
end

-- As in a browser: each column gets its least width, and a share of what is left.
local function fitted(tbl, least, most)
  local scale = math.min(1, PAGE / sum(least))
  local share = math.min(1, (PAGE / scale - sum(least)) / math.max(sum(most) - sum(least), 1))
  for x, spec in ipairs(tbl.colspecs) do
    local width = (least[x] + share * (most[x] - least[x])) * scale / PAGE
    tbl.colspecs[x] = { spec[1], sum(most) > PAGE and width or nil }
  end
  if scale == 1 then return { tbl } end
  local opening = ("#[#set text(size: %.2fem)\n#set table(inset: (x: 0.5em))"):format(scale)
  return { pandoc.RawBlock("typst", opening), tbl, pandoc.RawBlock("typst", "]") }
end

local function piece(tbl, grid, columns, least, most)
  local function chosen(list) return columns:map(function(x) return list[x] or false end) end
  local rows = grid:map(function(cells)
    return pandoc.Row(chosen(cells):map(function(cell)
      return cell and pandoc.Cell(cell.contents, cell.alignment, 1, 1, cell.attr) or pandoc.Cell({})
    end))
  end)
  local head = pandoc.List({ table.unpack(rows, 1, #tbl.head.rows) })
  local body = { attr = {}, head = {}, row_head_columns = 0, body = { table.unpack(rows, #head + 1) } }
  local part = pandoc.Table({ long = {} }, chosen(tbl.colspecs), pandoc.TableHead(head), { body }, pandoc.TableFoot())
  return fitted(part, chosen(least), chosen(most))
end

local function laid_out(tbl)
  local grid = grid_of(all_rows(tbl))
  local least, most = widths(grid, #tbl.colspecs)
  local keeps_its_widths = true
  for x, spec in ipairs(tbl.colspecs) do
    keeps_its_widths = keeps_its_widths and (spec[2] and spec[2] * PAGE >= least[x] or not spec[2] and sum(most) <= PAGE)
  end
  if keeps_its_widths then return { tbl } end
  if sum(least) * SMALLEST <= PAGE then return fitted(tbl, least, most) end
  local blocks, columns, width = pandoc.Blocks({}), pandoc.List({ 1 }), least[1]
  for x = 2, #least do
    columns:insert(x)
    width = width + least[x]
    if x == #least or width + least[x + 1] > PAGE then
      blocks:extend(piece(tbl, grid, columns, least, most))
      columns, width = pandoc.List({ 1 }), least[1]
    end
  end
  return blocks
end

function Table(tbl)
  local holds_numbers = tbl.classes:includes("dataframe") or tbl.classes:includes("simpletable")
  for x, spec in ipairs(tbl.colspecs) do
    if spec[1] == "AlignDefault" then tbl.colspecs[x] = { holds_numbers and "AlignRight" or "AlignLeft", spec[2] } end
  end
  -- Quarto has taken the caption of a numbered table, and would drop that of any other.
  local caption = pandoc.Blocks(tbl.caption.long)
  tbl.caption = { long = {} }
  if #caption > 0 then
    caption = pandoc.Blocks({ pandoc.RawBlock("typst", "#table-title[") }) .. caption .. { pandoc.RawBlock("typst", "]") }
  end
  return caption .. laid_out(tbl)
end
