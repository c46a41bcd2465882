-- In the book's PDF an assignment's title goes above its first chapter, not on a page of its own.

if not quarto.doc.is_format("typst") then return {} end

return quarto.utils.combineFilters({
  quarto.utils.file_metadata_filter(),
  {
    Header = function(heading)
      local file = (quarto.doc.file_metadata() or {}).file
      if heading.level == 1 and file and file.bookItemType == "part" then
        local open, close = pandoc.RawInline("typst", "#part["), pandoc.RawInline("typst", "]")
        return pandoc.Plain(pandoc.Inlines({ open }) .. heading.content .. { close })
      end
    end,
  },
})
