-- The home page's pictures: figures in a grid, each captioned by the paragraphs that follow it.

function Div(div)
  if not div.classes:includes("gallery") then return nil end
  local for_pdf = quarto.doc.is_format("typst")
  local function raw(pdf, page)
    return for_pdf and pandoc.RawBlock("typst", pdf) or pandoc.RawBlock("html", page)
  end
  local blocks = pandoc.Blocks({})
  for _, tile in ipairs(div.content) do
    local picture = tile.content:remove(1)
    blocks:extend({ raw("[", "<figure>"), picture, raw("", "<figcaption>") })
    blocks:extend(tile.content)
    blocks:insert(raw("],", "</figcaption></figure>"))
  end
  div.content = for_pdf and pandoc.Blocks({ raw("#gallery(") }) .. blocks .. { raw(")") } or blocks
  return div
end
