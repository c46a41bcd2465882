-- KaTeX's MathML as Typst, so that the PDF sets whatever formula the site draws.
-- A node is {tag, attributes, children…}, or a string. What is not known here is an error.

local tex = require("lib/tex")

local VARIANTS = {
  normal = "upright(%s)", italic = "italic(%s)", bold = "upright(bold(%s))",
  ["bold-italic"] = "bold(%s)", ["double-struck"] = "bb(%s)", script = "cal(%s)",
  fraktur = "frak(%s)", ["sans-serif"] = "upright(sans(%s))", monospace = "mono(%s)",
}
local ACCENTS = {
  ["^"] = "hat", ["~"] = "tilde", ["ˉ"] = "macron", ["˙"] = "dot", ["¨"] = "dot.double",
  ["\u{20d7}"] = "arrow", ["→"] = "arrow", ["←"] = "arrow.l", ["↔"] = "arrow.l.r", ["ˇ"] = "caron",
  ["˘"] = "breve", ["ˊ"] = "acute", ["ˋ"] = "grave", ["˚"] = "circle",
}
local BRACES = { ["⏞"] = "overbrace", ["⏟"] = "underbrace" }
-- KaTeX has one sign for a relation and for a delimiter.
local BARS, ANGLES = { ["∣"] = "|", ["∥"] = "‖" }, { ["<"] = "⟨", [">"] = "⟩" }
local STYLES = { ["0true"] = "display", ["0false"] = "inline", ["1false"] = "script", ["2false"] = "sscript" }
local APPLIES_FUNCTION = "\u{2061}"

local SET = {}

local function set(node)
  if type(node) == "string" then return SET.mtext({ "mtext", {}, node }) end
  local code = (SET[node[1]] or error("<" .. node[1] .. "> is not supported", 0))(node, node[2])
  return code == "" and '""' or code
end

local function text_of(node)
  for i = 3, #node do
    if type(node[i]) ~= "string" then return nil end
  end
  return table.concat(node, "", 3)
end

-- Escaped, a character is never syntax, and a bracket keeps its size as in TeX.
local function escaped(text)
  return (text:gsub(utf8.charpattern, function(letter) return ("\\u{%x}"):format(utf8.codepoint(letter)) end))
end

local function quoted(text) return '"' .. escaped(text) .. '"' end
local function symbol(text) return utf8.len(text) == 1 and escaped(text) or quoted(text) end
local function classed(class, code) return ('class("%s",%s)'):format(class, code) end
local function in_variant(code, variant) return (VARIANTS[variant] or "%s"):format(code) end
local function colour(name) return ('#css-colour(%s)'):format(quoted(name)) end
local function is_fence(node) return node and node[1] == "mo" and node[2].fence and not node[2].minsize end

local function row(node)
  local parts = pandoc.List()
  for i = 3, #node do
    local child = node[i]
    if child[1] == "mo" and child[3] == APPLIES_FUNCTION then
      parts:insert(("op(%s)"):format(parts:remove() or '""'))
    elseif not (child[1] == "mrow" and #child == 2) or i > 3 then
      parts:insert(set(child))
    end
  end
  return table.concat(parts)
end

function SET.mrow(node)
  local opens, closes = is_fence(node[3]), is_fence(node[#node])
  if not (opens or closes) then return row(node) end
  return ("lr(%s%s%s)"):format(opens and "" or "zws ", row(node), closes and "" or " zws")
end

function SET.mi(node, attributes)
  local text = text_of(node)
  if not text then return row(node) end
  local variant = attributes.mathvariant or utf8.len(text) > 1 and "normal"
  local code = in_variant(symbol(BARS[text] or text), variant)
  return text:match("^%a$") and code or classed("normal", code)
end

function SET.mn(node, attributes)
  return text_of(node) and in_variant(quoted(text_of(node)), attributes.mathvariant) or row(node)
end

function SET.mtext(node, attributes)
  if not text_of(node) then return row(node) end
  return in_variant(quoted((text_of(node):gsub("\u{a0}", " "))), (attributes or {}).mathvariant or "normal")
end

function SET.mo(node, attributes)
  local text = text_of(node)
  text = attributes.fence and ANGLES[text] or text
  local code = text and symbol((attributes.fence or attributes.stretchy) and BARS[text] or text) or row(node)
  if attributes.mathvariant ~= "normal" then code = in_variant(code, attributes.mathvariant) end
  if attributes.fence and attributes.minsize then
    code = ("stretch(%s,size:#%s)"):format(code, attributes.minsize)
  elseif attributes.minsize then -- an arrow with a label
    return ("stretch(%s,size:#(100%% + 0.6em))"):format(code)
  elseif attributes.fence then
    return attributes.lspace and ("mid(%s)"):format(code) or code
  end
  if not text and node[3] and node[3][1] == "mrow" then return ("op(%s)"):format(code) end -- a word, as in \bmod
  if attributes.lspace == "0.22em" then return classed("binary", code) end
  if attributes.lspace == "0em" or BARS[text] and attributes.stretchy then return classed("normal", code) end
  return (not text or text == "⊥" or text:find("\u{338}")) and classed("relation", code) or code
end

function SET.mspace(_, attributes)
  if attributes.mathbackground then -- \rule
    return ("#box(width:%s,height:%s,fill:black)"):format(attributes.width, attributes.height)
  end
  return attributes.linebreak and "#linebreak()" or ("#h(%s)"):format(attributes.width or "0em")
end

-- What scripts stand on. KaTeX marks \mathop{…} only as an <mo> with more than text in it.
local function base(node)
  local is_operator = node[1] == "mo" and not text_of(node) and (node[3] or {})[1] ~= "mo"
  return is_operator and ("op(%s)"):format(row(node)) or set(node)
end

local function attached(how, places)
  return function(node)
    local code = ("attach(%s(%s)"):format(how, base(node[3]))
    for i, place in ipairs(places) do code = ("%s,%s:%s"):format(code, place, set(node[3 + i])) end
    return code .. ")"
  end
end

local function over_or_under(side, place)
  return function(node, attributes)
    local mark = node[4][1] == "mo" and text_of(node[4])
    if BRACES[mark] then return ("%s(%s)"):format(BRACES[mark], set(node[3])) end
    if mark == "‾" then return ("%sline(%s)"):format(side, set(node[3])) end
    if attributes.accent and ACCENTS[mark] then return ("std.math.accent(%s,%s)"):format(set(node[3]), ACCENTS[mark]) end
    return attached("limits", { place })(node)
  end
end

SET.msub, SET.msup = attached("scripts", { "br" }), attached("scripts", { "tr" })
SET.msubsup, SET.munderover = attached("scripts", { "br", "tr" }), attached("limits", { "b", "t" })
SET.mover, SET.munder = over_or_under("over", "t"), over_or_under("under", "b")

function SET.mfrac(node, attributes)
  local form = attributes.linethickness == "0px" and "mat(delim:#none,%s ;%s)" or "frac(%s,%s)"
  return form:format(set(node[3]), set(node[4]))
end

function SET.msqrt(node) return ("sqrt(%s)"):format(set(node[3])) end
function SET.mroot(node) return ("root(%s,%s)"):format(set(node[4]), set(node[3])) end
function SET.mphantom(node) return ("std.hide(%s)"):format(SET.mtd(node)) end
function SET.mtd(node) return set({ "mrow", {}, table.unpack(node, 3) }) end

function SET.mstyle(node, attributes)
  local code, style = SET.mtd(node), STYLES[(attributes.scriptlevel or "") .. (attributes.displaystyle or "")]
  if attributes.mathcolor == tex.TAG then return ("rowtag(%s)"):format(code) end
  if attributes.mathcolor then return ("std.text(fill:%s,%s)"):format(colour(attributes.mathcolor), code) end
  if attributes.mathsize then return ("std.text(size:#%s,%s)"):format(attributes.mathsize, code) end
  if attributes.style then return ("bold(%s)"):format(code) end -- \pmb
  return style and ("%s(%s)"):format(style, code) or code
end

function SET.mpadded(node, attributes)
  if not attributes.mathbackground then return row(node) end
  return ("framed(fill:%s,%s)"):format(colour(attributes.mathbackground), SET.mtd(node))
end

function SET.menclose(node, attributes)
  local notation, code = attributes.notation, SET.mtd(node)
  if notation:find("strike") then
    local angle = notation:find("horizontal") and "#90deg" or "#auto"
    return ("cancel(%s,cross:#%s,angle:%s)"):format(code, notation:find(" ") ~= nil, angle)
  end
  if notation == "box" then return ("framed(stroke:#0.5pt,%s)"):format(code) end
  return ("framed(stroke:#(%s),%s)"):format(notation:gsub("(%a+) ?", "%1:0.5pt,"), code)
end

-- Each row of a table as Typst. `cell(code, column)` adds what stands around a cell.
local function table_rows(node, cell)
  local rows = pandoc.List()
  for i = 3, #node do
    local cells = pandoc.List()
    for j = 3, #node[i] do cells:insert(cell(set(node[i][j]), j - 2)) end
    rows:insert(table.concat(cells))
  end
  return rows
end

local function is_aligned(node) return node[1] == "mtable" and node[2].rowspacing == "0.25em" end
local function aligned_cell(code, column)
  return (column == 1 and "" or column % 2 == 0 and "&" or "&#h(1em)") .. code
end

-- The places of the rules in a list such as "none solid".
local function rules(lines)
  local places, place = "", 0
  for line in (lines or ""):gmatch("%a+") do
    place = place + 1
    if line ~= "none" then places = places .. place .. "," end
  end
  return "(" .. places .. ")"
end

function SET.mtable(node, attributes)
  local sides = pandoc.List()
  for side in (attributes.columnalign or ""):gmatch("%a+") do sides:insert(side) end
  local rows = table_rows(node, is_aligned(node) and aligned_cell or function(code, column)
    local form = ({ left = "&%s", right = "%s&" })[sides[column]] or "%s"
    return (column == 1 and "" or ",") .. form:format(code)
  end)
  return ("mat(delim:#none,column-gap:#0.9em,row-gap:#0.4em,augment:#(vline:%s,hline:%s,stroke:0.5pt),%s ;)")
    :format(rules(attributes.columnlines), rules(attributes.rowlines), table.concat(rows, " ;"))
end

-- A whole formula. The rows of a display stay lines, between which a page may end.
return function(node, is_display)
  while is_display and #node == 3 and (node[1] == "mrow" or node[2].displaystyle == "true") do
    node = node[3]
  end
  if not is_display then return "$" .. set(node) .. "$" end
  if is_aligned(node) then return "$ " .. table.concat(table_rows(node, aligned_cell), " \\ ") .. " $" end
  return "$ " .. (node[2].displaystyle == "true" and row(node) or set(node)) .. " $"
end
