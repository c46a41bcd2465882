-- Links in a document that holds only part of the book. A link to something left out becomes
-- plain text, and a `.pointer` sentence that has such a link goes altogether.

local labels, is_hidden = require("lib/labels"), require("lib/visibility")

local function ids_in(doc)
  local ids = {}
  local function note(element) ids[element.identifier] = true end
  local function numbered(element) return labels.is_label(element.identifier) and note(element) or nil end
  doc:walk({
    Header = note, Div = note, Span = note,
    Figure = numbered, Image = numbered, Table = numbered, CodeBlock = numbered,
    Str = function(word) ids[labels.defined_by(word) or ""] = true end,
  })
  return ids
end

local function unless_hidden(element) return is_hidden(element, quarto.doc.is_format) and {} or nil end

function Pandoc(doc)
  doc = doc:walk({ Div = unless_hidden, Span = unless_hidden })
  local titles = doc.meta["chapters-by-title"] or {}
  local is_one_file = doc.meta["single-document"] or quarto.doc.is_format("typst")
  if not (is_one_file or doc.meta.excerpt) then return doc end
  local ids, pages = ids_in(doc), {}
  for _, page in ipairs(doc.meta.pages or {}) do pages[pandoc.utils.stringify(page)] = true end

  local function is_left_out(link)
    local page, id = labels.linked_by(link)
    if id and (is_one_file or not page) then return not ids[id] end
    if page and doc.meta["single-document"] then return true end
    return page and doc.meta.pages and not pages[page]
  end

  local function points_outside(span)
    local found = false
    span:walk({
      Link = function(link) found = found or is_left_out(link) end,
      Cite = function(cite)
        local id = labels.cited_by(cite.citations[1])
        found = found or (labels.is_label(id) and not ids[id])
      end,
    })
    return found
  end

  return doc:walk({
    Span = function(span)
      return span.classes:includes("pointer") and points_outside(span) and {} or nil
    end,
  }):walk({
    Cite = function(cite)
      local title = titles[cite.citations[1].id]
      return title and pandoc.Quoted("DoubleQuote", title)
    end,
    Link = function(link)
      if is_left_out(link) then return link.content end
      local _, id = labels.linked_by(link)
      if id and is_one_file then link.target = "#" .. id end
      return link
    end,
  })
end
