-- The site's downloads: the book's PDF, the chapter's notebook, hwlib, and each `[name.csv]{.download}`.

function Pandoc(doc)
  local page = quarto.doc.input_file:match("([^/\\]+)%.[^.]+$")
  local is_site = quarto.doc.is_format("html") and not doc.meta["single-document"]
  doc = doc:walk({
    Span = function(span)
      if not span.classes:includes("download") then return nil end
      local name = pandoc.utils.stringify(span)
      -- Only `hwlib build` writes the files, and it lists the pages.
      if not (is_site and doc.meta.pages) then return pandoc.Code(name) end
      local path = string.format("%s/downloads/%s/%s", quarto.project.offset, page, name)
      return pandoc.Link(pandoc.Code(name), path, "", { download = "" })
    end,
  })
  if not is_site then return doc end
  local function link(path, words)
    return string.format('<a href="%s/%s" download>%s</a>', quarto.project.offset, path, words)
  end
  local links = { link("hwlib.pdf", "The book as a PDF") }
  for _, chapter in ipairs(doc.meta["notebook-pages"] or {}) do
    if pandoc.utils.stringify(chapter) == page then
      table.insert(links, 1, link("notebooks/" .. page .. ".ipynb", "Notebook"))
    end
  end
  local offers_package = page == "index" or quarto.doc.input_file:match("guides[/\\][^/\\]+$")
  if doc.meta.package and offers_package then
    table.insert(links, link(pandoc.utils.stringify(doc.meta.package), "hwlib package"))
  end
  local bar = '<nav class="downloads" aria-label="Downloads">' .. table.concat(links, " ") .. "</nav>"
  doc.blocks:insert(1, pandoc.RawBlock("html", bar))
  return doc
end
