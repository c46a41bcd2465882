-- Writes outlines.json: for each page of the book, all that can bear on another page's Typst.
-- That is its labels, its citations, and the blocks that Quarto defines on first use.

local SEAM = "// hwlib: seam"

local function is_special(class) return class:match("^callout") or class:match("^content%-") end

local function outline_of(blocks, is_cited)
  local ids, citations = pandoc.List(), pandoc.List()

  local function pruned(content)
    local kept = pandoc.Blocks({})
    local function keep(id, block)
      if id ~= "" then ids:insert(id) end
      kept:insert(block)
    end
    local function float(id)
      if id:match("^%l%l%l%-") then keep(id, pandoc.Div(pandoc.Para("-"), { id = id })) end
    end
    local function labelled(element) float(element.identifier) end
    content:walk({
      traverse = "topdown",
      Figure = labelled, Image = labelled, Table = labelled, CodeBlock = labelled,
      Header = function(heading)
        keep(heading.identifier, pandoc.Header(heading.level, "-", heading.attr))
      end,
      Div = function(div)
        local id, classes = div.identifier, div.classes:filter(is_special)
        if id == "" and #classes == 0 then return nil end
        local attr = pandoc.Attr(id, classes, #classes > 0 and div.attributes or {})
        keep(id, pandoc.Div(pruned(div.content) .. { pandoc.Para("-") }, attr))
        return nil, false
      end,
      Span = function(span)
        local id = span.identifier
        if id ~= "" then keep(id, pandoc.Para(pandoc.Span("-", { id = id }))) end
      end,
      Str = function(word)
        local id = word.text:match("^{#([%w_-]+)") or ""
        if not id:match("^eq%-") then return float(id) end
        keep(id, pandoc.RawBlock("markdown", "$$0$$ {#" .. id .. "}\n"))
      end,
      Cite = function(cite)
        local keys = cite.citations:map(function(one) return one.id end):filter(is_cited)
        citations:extend(keys)
        if #keys > 0 then kept:insert(pandoc.Para(cite)) end
        return nil, false
      end,
    })
    return kept
  end

  -- Pandoc would leave out a bibliography that came last.
  local outline = pandoc.Pandoc(pruned(blocks) .. { pandoc.Para("End.") })
  local markdown = pandoc.write(outline, "markdown", { wrap_text = "none" })
  return { markdown = markdown, ids = ids, citations = citations }
end

function Pandoc(doc)
  local cited, outlines, page = {}, pandoc.List(), nil
  for _, work in ipairs(pandoc.utils.references(doc)) do cited[work.id] = true end
  for _, block in ipairs(doc.blocks) do
    if block.t == "RawBlock" and block.text == SEAM then
      if page then outlines:insert(outline_of(page, function(key) return cited[key] end)) end
      page = not page and pandoc.Blocks({}) or nil
    elseif page then
      page:insert(block)
    end
  end
  pandoc.system.write_file("outlines.json", pandoc.json.encode(outlines))
end
