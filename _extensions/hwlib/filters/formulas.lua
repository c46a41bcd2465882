-- Every formula is read by KaTeX, which also draws it on the site. So one that would be red there
-- is a mistake in every format, and any other is set in the PDF.

local findings, tex, to_typst = require("lib/findings"), require("lib/tex"), require("lib/mathml")

local for_pdf = quarto.doc.is_format("typst")

local function by_katex(formulas)
  local katex = pandoc.path.join({ quarto.project.directory, "assets", "katex", "katex.min.js" })
  local script = quarto.utils.resolve_path("lib/katex.js")
  local arguments = { "run", "--quiet", "--no-config", "--allow-read", script, katex }
  -- Only the launcher that Quarto's installer puts on Windows may not name its deno.
  local deno = os.getenv("QUARTO_DENO") or os.getenv("QUARTO_BIN_PATH") .. "/tools/x86_64/deno"
  return pandoc.json.decode(pandoc.pipe(deno, arguments, pandoc.json.encode(formulas)), false)
end

local function complain(math, cause)
  -- Quarto has added its number to a labelled formula.
  local typed = tex.as_typed((math.text:gsub(" \\tag{[%w.]+}$", "")))
  cause = cause:gsub("^Undefined control sequence: (.*)", "%1 is not known; check its spelling, or define it with \\newcommand")
    :gsub("^.*xpected '}'.*", "a { is never closed")
    :gsub("^Expected 'EOF', got '}'", "a } closes nothing")
    :gsub("^Expected 'EOF', got '&'", "& needs \\begin{aligned} … \\end{aligned} around it, or write \\&")
  findings.mistake(typed, ("bad formula $%s$: %s"):format(typed:match("^%s*(.-)%s*$"), cause), true)
end

function Pandoc(doc)
  local formulas = pandoc.List()
  doc:walk({ Math = function(math) formulas:insert({ math.text, math.mathtype == "DisplayMath" }) end })
  if #formulas == 0 or not (for_pdf or findings.are_wanted) then return nil end
  local results, index = by_katex(formulas), 0
  return doc:walk({
    Math = function(math)
      index = index + 1
      local ok, result = not results[index].error, results[index].error
      if ok and for_pdf then ok, result = pcall(to_typst, results[index].mathml, formulas[index][2]) end
      if not ok then complain(math, result) end
      if for_pdf then return ok and pandoc.RawInline("typst", result) or pandoc.Code(math.text) end
    end,
  })
end
