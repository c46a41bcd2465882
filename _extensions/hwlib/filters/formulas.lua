-- TeX that Typst would space badly, respelt for the PDF.

function Math(formula)
  if not quarto.doc.is_format("typst") then return nil end
  formula.text = formula.text
    :gsub("\\lvert", "\\left|")
    :gsub("\\rvert", "\\right|")
    :gsub("{,}", "\\text{,}")
  return formula
end
