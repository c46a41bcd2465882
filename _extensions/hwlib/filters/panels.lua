-- The book's own blocks: problems, short answers, algorithms, listings and claims.

local TITLES = {
  problem = "Problem", ["in-short"] = "In short", answer = "Answer", algorithm = "Algorithm",
}
local for_pdf = quarto.doc.is_format("typst")

local function typst(code) return pandoc.RawBlock("typst", code) end

local function title_of(div, kind)
  local title = div.attributes.title
  div.attributes.title = nil
  if title and kind == "algorithm" then title = "Algorithm: " .. title end
  return pandoc.utils.blocks_to_inlines(pandoc.read(title or TITLES[kind], "markdown").blocks)
end

local function panel(div, kind)
  local title = pandoc.Plain(title_of(div, kind))
  if for_pdf then
    div.content = pandoc.Blocks({ typst('#panel("' .. kind .. '")['), title, typst("][") })
      .. div.content .. { typst("]") }
  else
    div.content:insert(1, pandoc.Div(title, { class = "panel-label" }))
  end
  return div
end

function Div(div)
  for kind in pairs(TITLES) do
    if div.classes:includes(kind) then return panel(div, kind) end
  end
  if div.identifier:match("^trap%-") then
    -- Quarto drops a callout's id from the PDF, where the home page links to it.
    local id = div.identifier
    div.identifier = ""
    return pandoc.Div(div, { id = id })
  end
  if for_pdf and div.classes:includes("source-listing") then
    div.content:insert(2, typst("]"))
    div.content:insert(1, typst("#source-name["))
    return div
  end
end

function Span(span)
  if for_pdf and span.classes:includes("ours") then return pandoc.Emph(span.content) end
  if for_pdf and span.classes:includes("claim") then
    return pandoc.Inlines({ pandoc.RawInline("typst", "#claim[") })
      .. span.content .. { pandoc.RawInline("typst", "]") }
  end
end
