-- LaTeX habits, rewritten as what KaTeX and Pandoc know: macros, environments, \tag, \label and
-- \eqref, and commands in the text. Pandoc alone would drop most of them without a word.

local findings, labels, tex = require("lib/findings"), require("lib/labels"), require("lib/tex")

local for_pdf = quarto.doc.is_format("typst")

local SYNONYMS = {
  mbox = "\\text", textsc = "\\text", mathds = "\\mathbb", mathbbm = "\\mathbb", ensuremath = "",
  nicefrac = "\\tfrac", sfrac = "\\tfrac", qed = "\\square", qedhere = "\\square", hfill = "\\quad",
}
-- Each environment of LaTeX's, with the one that stands in for it. An equation needs none.
local ENVIRONMENTS = {
  align = "align", flalign = "align", eqnarray = "align", alignat = "alignat",
  gather = "gather", multline = "gather", equation = "", displaymath = "",
}
local WITHIN_A_FORMULA = { align = "aligned", alignat = "alignedat", gather = "gathered" }
local ONLY_SPACING = pandoc.List({
  "noindent", "indent", "centering", "vspace", "hspace", "smallskip", "medskip", "bigskip", "hfill",
  "vfill", "quad", "qquad", "par", "usepackage", "allowdisplaybreaks", "newpage", "clearpage",
  "pagebreak",
})

local stands_alone -- whether this is a document of its own, and not a book
local count, numbers = 0, {} -- of equations so far; by label

-- A % is a comment only where LaTeX would let it be one, and never after a number.
local function without_comments(formula)
  formula = formula:gsub("(%d ?)%%", "%1\\%%"):gsub("%f[\\%%]%%[^\n]*\n", "\n")
  return (formula:gsub("%f[\\%%]%%", "\\%%"))
end

-- The row with its \tag, or with the next number if it has a \label or `is_numbered`.
local function numbered(row, is_numbered)
  local label, star, tag = row:match("\\label%s*{(.-)}"), row:match("\\tag(%*?)%s*(%b{})")
  tag = tag and tag:sub(2, -2):gsub("^%s*(\\%a+)%s*$", "$%1$") or row:match("\\tag%s+(%w)")
  is_numbered = (is_numbered or label) and not (row:find("\\nonumber") or row:find("\\notag"))
  row = row:gsub("\\label%s*%b{}", ""):gsub("\\tag%*?%s*%b{}", ""):gsub("\\tag%s+%w", "")
    :gsub("\\nonumber", ""):gsub("\\notag", "")
  if is_numbered and not tag then
    count = count + 1
    tag = tostring(count)
  end
  if not tag then return row, false end
  if label and numbers[label] then
    findings.mistake("\\label{" .. label .. "}", "label used twice: " .. label .. "; rename one")
  end
  if label then numbers[label] = tag end
  local shown = star == "*" and tag or "(" .. tag .. ")"
  if not for_pdf then return row .. " \\tag*{" .. shown .. "}", true end
  -- Within the last row of a long display, which can then run over a page's end.
  local rows, ending = row:match("^(%s*\\begin{%a+}.-)[\\%s]*(\\end{%a+}%s*)$")
  if not (ending and (ending:find("split") or ending:find("aligned"))) then rows, ending = row, "" end
  return ("%s \\textcolor{%s}{\\text{%s}}%s"):format(rows, tex.TAG, shown, ending), true
end

-- A display with its rows' numbers. One with a label of Quarto's gets its number from Quarto.
local function display(formula, has_label)
  local name, star, body = formula:match("^%s*\\begin{(%a+)(%*?)}(.*)\\end{%1%2}%s*$")
  local environment = ENVIRONMENTS[name]
  local is_numbered = environment and star == "" and name ~= "displaymath" and not has_label
  if name == "aligned" and formula:find("\\tag") and not body:find("\\end{aligned}") then
    environment = "align"
  end
  if (environment or "") == "" then return (numbered(environment and body or formula, is_numbered)) end
  local columns = environment == "alignat" and body:match("^%s*%b{}") or ""
  local rows, has_tags = tex.rows(body:sub(#columns + 1)), false
  for i, row in ipairs(rows) do
    if name == "eqnarray" then row = row:gsub("&([^&]*)&", "&%1", 1) end
    local new, has_tag = numbered(row, is_numbered and (name ~= "multline" or i == #rows))
    rows[i], has_tags = new, has_tags or has_tag
  end
  environment = has_tags and not for_pdf and environment .. "*" or WITHIN_A_FORMULA[environment]
  return ("\\begin{%s}%s%s\\end{%s}"):format(environment, columns, table.concat(rows, "\\\\ "), environment)
end

local function expanded(math)
  local formula = tex.without_definitions(without_comments(math.text))
  if not formula:find("%S") then return pandoc.Str("") end
  return tex.rewritten(math, (tex.expanded(formula):gsub("\\(%a+)", SYNONYMS):gsub("@{}", "")))
end

local function with_numbers(math, has_label)
  if ENVIRONMENTS[math.text:match("^%s*\\begin{(%a+)")] or math.text:find("\\tag%A") then
    math.mathtype = "DisplayMath"
  end
  return math.mathtype == "DisplayMath" and tex.rewritten(math, display(math.text, has_label)) or math
end

local function is_tex(raw) return raw.format == "tex" or raw.format == "latex" end
local function reference(raw) return raw.text:match("^\\(%a*)ref{(.-)}(%s*)$") end

-- The blocks that TeX in the text stands for.
local function from_tex(raw)
  local text = tex.without_definitions(raw.text):match("^%s*(.-)%s*$")
  local command = text:match("^\\(%a+)")
  if text == "" or ONLY_SPACING:includes(command) and text:match("^\\%a+%*?[^\\]*$") then
    return pandoc.Blocks({})
  elseif ENVIRONMENTS[text:match("^\\begin{(%a+)")] then
    return pandoc.Blocks({ pandoc.Para(expanded(pandoc.Math("DisplayMath", text))) })
  end
  local blocks, unknown = tex.read(text) or pandoc.Blocks({}), nil
  local function leftover(inner)
    local name = inner.text:match("^\\(%a+)")
    if ONLY_SPACING:includes(name) or name == "label" then return {} end
    if not reference(inner) then unknown = unknown or inner.text end
  end
  blocks = blocks:walk({ Cite = function(cite) return pandoc.Cite({}, cite.citations) end })
    :walk({ RawInline = leftover, RawBlock = leftover })
  local shows_nothing = true
  local function shown(element) shows_nothing = shows_nothing and element.content ~= nil and element.t ~= "Cite" end
  blocks:walk({ Inline = shown, CodeBlock = shown })
  if unknown or shows_nothing then
    local source = (unknown or text):match("[^\n]*")
    findings.mistake(source, "TeX outside $…$ would be lost: " .. source
      .. "; put a formula in $…$ and a path in `backticks`, or use Markdown")
    return pandoc.Blocks({})
  end
  -- Pandoc has already headed a proof, and Quarto would do so again.
  return blocks:walk({ Math = expanded, Div = function(div) return div.classes:includes("proof") and div.content or nil end })
end

-- From the top down, so that a macro holds from where it is defined.
local MACROS_AND_TEXT = {
  traverse = "topdown",
  Math = expanded,
  RawBlock = function(raw)
    if not is_tex(raw) then return nil end
    return reference(raw) and pandoc.Para(pandoc.RawInline("tex", raw.text)) or from_tex(raw), false
  end,
  RawInline = function(raw)
    if not is_tex(raw) or reference(raw) then return nil end
    local words = pandoc.utils.blocks_to_inlines(from_tex(raw))
    return (#words == 0 or raw.text:find("%s$")) and words .. { pandoc.Space() } or words, false
  end,
}

local FORMULAS = {
  traverse = "topdown",
  Header = function(heading)
    if heading.level == 1 and not stands_alone then count = 0 end
  end,
  Inlines = function(words)
    if not words:find_if(function(word) return word.t == "Math" end) then return nil end
    local result = pandoc.Inlines({})
    for i, word in ipairs(words) do
      local has_label, before = labels.of_formula(words, i), count
      result:insert(word.t == "Math" and with_numbers(word, has_label) or word)
      -- A document that stands alone has one run of numbers, Quarto's and ours.
      if stands_alone and has_label then
        count = count + 1
      elseif stands_alone and for_pdf and count > before then
        result:insert(pandoc.RawInline("typst", ("#counter(math.equation).update(%d);"):format(count)))
      end
    end
    return result
  end,
}

local function number_of(kind, label)
  if numbers[label] then return kind == "eq" and "(" .. numbers[label] .. ")" or numbers[label] end
  findings.mistake("ref{" .. label .. "}", "unresolved reference " .. label
    .. "; give an equation \\label{" .. label .. "}, or refer to a figure or table as @fig-… or @tbl-…")
  return "?"
end

local REFERENCES = {
  RawInline = function(raw)
    if not (is_tex(raw) and reference(raw)) then return nil end
    local kind, label, space = reference(raw)
    local of_quarto = not numbers[label] and labels.is_label(label)
    local markdown = of_quarto and (kind == "eq" and "([-@%s])" or "[-@%s]"):format(label)
    markdown = markdown or number_of(kind, label):gsub("^%(", "\\("):gsub("%*", "\\*")
    local words = pandoc.utils.blocks_to_inlines(pandoc.read(markdown, "markdown").blocks)
    return space == "" and words or words .. { pandoc.Space() }
  end,
  Math = function(math)
    if not math.text:find("ref{") then return nil end
    return tex.rewritten(math, (math.text:gsub("\\(%a*)ref{(.-)}", function(kind, label)
      if kind ~= "h" then return "\\text{" .. number_of(kind, label) .. "}" end
    end)))
  end,
}

function Pandoc(doc)
  stands_alone = doc.meta["single-document"]
  doc.blocks = doc.blocks:walk(MACROS_AND_TEXT):walk(FORMULAS):walk(REFERENCES)
  return doc
end
