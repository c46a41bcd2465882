-- Reading TeX: an author's macros, and the rows of a display.

local tex = {}

local originals = {}

-- A formula as its author typed it, for messages.
function tex.as_typed(formula) return originals[formula] or formula end

function tex.rewritten(math, formula)
  originals[formula], math.text = tex.as_typed(math.text), formula
  return math
end

-- The "colour" under which a row's number passes through KaTeX on its way to the PDF.
tex.TAG = "equationtag"

local DEFINERS = {
  newcommand = "\\renewcommand", renewcommand = "\\renewcommand", providecommand = "\\renewcommand",
  DeclareMathOperator = "\\DeclareMathOperator", def = "\\def",
}
local definitions, is_defined = pandoc.List(), {}

-- Remember the macros that `text` defines, and return the rest of it.
function tex.without_definitions(text)
  for from, command, after in text:gmatch("()\\(%a+)()") do
    local head, name = text:match("^(%*?%s*{?%s*\\(%a+)[^{]*)", after)
    local body = DEFINERS[command] and head and text:match("^%b{}", after + #head)
    if body then
      definitions:insert(DEFINERS[command] .. head .. body)
      is_defined[name] = true
      return tex.without_definitions(text:sub(1, from - 1) .. text:sub(after + #head + #body))
    end
  end
  return text
end

-- The blocks that `text` makes as a LaTeX document, or nil. What Pandoc does not know stays raw.
function tex.read(text)
  local source = table.concat(definitions, "\n") .. "\n\n" .. text
  local ok, doc = pcall(pandoc.read, source, "latex+raw_tex")
  if not ok then return nil end
  local function unless_definition(raw) return DEFINERS[raw.text:match("^\\(%a+)")] and {} or nil end
  return doc.blocks:walk({ RawBlock = unless_definition, RawInline = unless_definition })
end

function tex.expanded(formula)
  for name in formula:gmatch("\\(%a+)") do
    if is_defined[name] then
      local blocks = tex.read("\\[" .. formula .. "\\]") or pandoc.Blocks({})
      blocks:walk({ Math = function(math) formula = math.text end })
      break
    end
  end
  return formula
end

-- `body` cut at each `\\` that is in no group or inner environment.
function tex.rows(body)
  local rows, depth, start, at = pandoc.List(), 0, 1, 1
  while at <= #body do
    local token = body:match("^\\%a+", at) or body:match("^\\?.", at)
    at = at + #token
    if token == "{" or token == "\\begin" then depth = depth + 1 end
    if token == "}" or token == "\\end" then depth = depth - 1 end
    if token == "\\\\" and depth == 0 then
      rows:insert(body:sub(start, at - 3))
      start = body:match("^%[[%d.-]+%a%a%]()", at) or at
    end
  end
  if body:find("%S", start) or #rows == 0 then rows:insert(body:sub(start)) end
  return rows
end

return tex
