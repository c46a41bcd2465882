-- Links in a document that holds only part of the book. A link to something left out becomes
-- plain text, and a `.pointer` sentence that has such a link goes altogether.

local function ids_in(doc)
  local ids = {}
  local function note(element) ids[element.identifier] = true end
  local function numbered(element) ids[element.identifier:match("^%l%l%l%-.*") or ""] = true end
  doc:walk({
    Header = note, Div = note, Span = note,
    Figure = numbered, Image = numbered, Table = numbered, CodeBlock = numbered,
    Str = function(word) ids[word.text:match("^{#(%l%l%l?%-[%w_-]+)") or ""] = true end,
  })
  return ids
end

local function is_never_shown(div)
  if not div.classes:includes("content-hidden") then
    local format = div.classes:includes("content-visible") and div.attributes["when-format"]
    return format and not quarto.doc.is_format(format)
  end
  return #div.attributes == 0
end

function Pandoc(doc)
  doc = doc:walk({ Div = function(div) return is_never_shown(div) and {} or nil end })
  local titles = doc.meta["chapters-by-title"] or {}
  local is_one_file = doc.meta["single-document"] or quarto.doc.is_format("typst")
  if not (is_one_file or doc.meta.excerpt) then return doc end
  local ids, pages = ids_in(doc), {}
  for _, page in ipairs(doc.meta.pages or {}) do pages[pandoc.utils.stringify(page)] = true end

  local function parts(link)
    if link.target:match("^%a+:") then return end
    local file, id = link.target:match("^([^#]*)#?(.*)$")
    return file:match("([^/]+)%.qmd$") or file:match("([^/]+)%.ipynb$"), id ~= "" and id or nil
  end

  local function is_left_out(link)
    local page, id = parts(link)
    if id and (is_one_file or not page) then return not ids[id] end
    if page and doc.meta["single-document"] then return true end
    return page and doc.meta.pages and not pages[page]
  end

  local function points_outside(span)
    local found = false
    span:walk({
      Link = function(link) found = found or is_left_out(link) end,
      Cite = function(cite)
        local id = cite.citations[1].id
        found = found or (id:match("^%l%l%l?%-") and not ids[id])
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
      local _, id = parts(link)
      if id and is_one_file then link.target = "#" .. id end
      return link
    end,
  })
end
