-- Pandoc drops TeX that stands outside $…$ without a word. Show it if it is an equation, and
-- otherwise complain, so that nobody hands in an answer with a piece missing.

local equations = pandoc.List({ "align", "alignat", "equation", "eqnarray", "gather", "multline" })

local function rescued(raw)
  local is_definition = raw.text:match("^\\%a*newcommand") or raw.text:match("^\\def%A")
    or raw.text:match("^\\DeclareMathOperator")
  if raw.format ~= "tex" or is_definition then return nil end
  if equations:includes(raw.text:match("^\\begin{(%a+)")) then
    local unnumbered = raw.text:gsub("^(\\begin{%a+)}", "%1*}"):gsub("(\\end{%a+)}$", "%1*}")
    return pandoc.Math("DisplayMath", unnumbered)
  end
  io.stderr:write("Stray TeX: ", raw.text:match("[^\n]*"), "\n")
end

return { { RawInline = rescued, RawBlock = function(raw)
  local formula = rescued(raw)
  return formula and pandoc.Para(formula)
end } }
