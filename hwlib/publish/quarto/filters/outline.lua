-- Writes outlines.json: the works cited, and all in each page that can bear on another's Typst.
-- That is its labels, its citations, and the blocks that Quarto defines on first use.

local SEAM = "// hwlib: seam"

local function is_special(class) return class:match("^callout") or class:match("^content%-") end

local function outline_of(blocks, is_cited)
  local ids, citations = pandoc.List(), pandoc.List()

  -- `within` describes the enclosing blocks that may yet be hidden.
  local function pruned(content, within)
    local kept = pandoc.Blocks({})
    local function keep(id, block)
      if id ~= "" then ids:insert(id) end
      kept:insert(block)
    end
    local function float(id)
      if id:match("^%l%l%l%-") then keep(id, pandoc.Div(pandoc.Para("-"), { id = id })) end
    end
    local function labelled(element) float(element.identifier) end
    local function enclosed(element)
      local id, classes = element.identifier, element.classes:filter(is_special)
      if id == "" and #classes == 0 then return nil end
      local attr = pandoc.Attr(id, classes, #classes > 0 and element.attributes or {})
      local may_hide = classes:find_if(function(class) return class:match("^content%-") end)
      local inner = pruned(element.content, may_hide and within .. tostring(attr) or within)
      keep(id, pandoc.Div(inner .. { pandoc.Para("-") }, attr))
      return nil, false
    end
    content:walk({
      traverse = "topdown",
      Figure = labelled, Image = labelled, Table = labelled, CodeBlock = labelled,
      Header = function(heading)
        keep(heading.identifier, pandoc.Header(heading.level, "-", heading.attr))
      end,
      Div = enclosed, Span = enclosed,
      Str = function(word)
        local id = word.text:match("^{#([%w_-]+)") or ""
        if not id:match("^eq%-") then return float(id) end
        keep(id, pandoc.RawBlock("markdown", "$$0$$ {#" .. id .. "}\n"))
      end,
      Cite = function(cite)
        local keys = cite.citations:map(function(one) return one.id end):filter(is_cited)
        citations:extend(keys:map(function(key) return within .. key end))
        if #keys > 0 then kept:insert(pandoc.Para(cite)) end
        return nil, false
      end,
    })
    return kept
  end

  -- Pandoc would leave out a bibliography that came last.
  local outline = pandoc.Pandoc(pruned(blocks, "") .. { pandoc.Para("End.") })
  local markdown = pandoc.write(outline, "markdown", { wrap_text = "none" })
  return { markdown = markdown, ids = ids, citations = citations }
end

function Pandoc(doc)
  local works = pandoc.List(pandoc.utils.references(doc)):map(function(work) return work.id end)
  local outlines, page = pandoc.List(), nil
  for _, block in ipairs(doc.blocks) do
    if block.t == "RawBlock" and block.text == SEAM then
      if page then outlines:insert(outline_of(page, function(key) return works:includes(key) end)) end
      page = not page and pandoc.Blocks({}) or nil
    elseif page then
      page:insert(block)
    end
  end
  pandoc.system.write_file("outlines.json", pandoc.json.encode(pandoc.List({ works, outlines })))
end
