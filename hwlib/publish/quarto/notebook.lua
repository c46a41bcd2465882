-- Quarto's Markdown as Markdown that Jupyter shows. `pandoc lua notebook.lua JOB.json` prints, for
-- each chapter of the job, a list of its stretches of text and the cells between them.

-- The extension is in hwlib's own copy of the report or, in a checkout, beside hwlib.
local package_folder = pandoc.path.directory(arg[0]) .. "/../.."
local library = "/_extensions/hwlib/filters/lib/?.lua"
package.path = package_folder .. "/_report" .. library .. ";" .. package_folder .. "/.." .. library
local labels, is_hidden = require("labels"), require("visibility")

local List, stringify = pandoc.List, pandoc.utils.stringify

local READ = "markdown-auto_identifiers-example_lists"
local WRITE = "commonmark+pipe_tables+tex_math_dollars+footnotes"
local PANELS = {
  problem = "Problem", ["in-short"] = "In short", answer = "Answer", algorithm = "Algorithm",
  ["callout-note"] = "Note", ["callout-tip"] = "Tip", ["callout-warning"] = "Warning",
  ["callout-caution"] = "Caution", ["callout-important"] = "Important",
}

local function read_file(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

local job = pandoc.json.decode(read_file(arg[1]), false)

local function inlines(markdown)
  return pandoc.utils.blocks_to_inlines(pandoc.read(markdown, READ).blocks)
end

local function raw(markdown) return pandoc.RawInline("commonmark", markdown) end
local function is_cell(block) return block.t == "Div" and block.classes:includes("cell") end

-- Hidden text goes, but its cells stay, since later ones may need them. A notebook counts as HTML.
local function without_hidden(div)
  if not is_hidden(div, function(format) return format:match("^html") ~= nil end) then return end
  local cells = List()
  div:walk({ Div = function(inner)
    if is_cell(inner) then inner.attributes.hidden = "true"; cells:insert(inner) end
  end })
  return cells
end

-- Number what the book numbers. Returns the document and each label's name, as in "Figure 3.1".
local function numbered(doc, chapter)
  local names, counts = {}, {}
  local function number(id)
    local kind = labels.name(id)
    counts[kind] = (counts[kind] or 0) + 1
    local digits = (chapter ~= "" and chapter .. "." or "") .. counts[kind]
    names[id] = kind .. " " .. digits
    return digits
  end
  local function float(element) if labels.name(element.identifier) then number(element.identifier) end end
  doc = doc:walk({
    traverse = "topdown", Div = float, Figure = float, Table = float,
    Inlines = function(words)
      for i, word in ipairs(words) do
        local id, at = labels.of_formula(words, i)
        if id then
          words[i] = pandoc.Math("DisplayMath", word.text .. " \\tag{" .. number(id) .. "}")
          words:remove(at)
        end
      end
      return words
    end,
  })
  return doc, names
end

local function cross_references(names)
  return { Cite = function(cite)
    local words, works = List(), List() -- Pandoc reads `@fig-a [@work]` as one citation
    for _, citation in ipairs(cite.citations) do
      local name = names[labels.cited_by(citation)]
      if not name then works:insert(citation)
      else words:insert(citation.mode == "SuppressAuthor" and name:match("%S+$") or name) end
    end
    if #words == 0 then return end
    local rest = #works > 0 and { pandoc.Space(), pandoc.Cite({}, works) } or {}
    return pandoc.Inlines(table.concat(words, ", ")) .. rest
  end }
end

-- A notebook travels alone, so a link to another page goes to the published site or names it.
local function links(headings, here)
  return { Link = function(link)
    if link.target:match("^%a+:") then return end
    local name, id = labels.linked_by(link)
    local page = job.pages[name]
    if link.target:match("^#") or page == here then
      local anchor = (headings[id] or ""):gsub(" ", "-")
      return anchor ~= "" and pandoc.Link(link.content, "#" .. anchor) or link.content
    elseif page and job.site ~= "" then
      return pandoc.Link(link.content, job.site .. "/" .. page.path .. ".html#" .. (id or ""))
    end
    local is_chapter = page and page.number ~= ""
    return link.content .. pandoc.Inlines(is_chapter and " (Chapter " .. page.number .. ")" or {})
  end }
end

local function led_by(title, blocks)
  if blocks[1] and blocks[1].t == "Para" then
    blocks[1] = pandoc.Para(pandoc.Inlines({ title, pandoc.Space() }) .. blocks[1].content)
  else
    blocks:insert(1, pandoc.Para(title))
  end
  return blocks
end

-- A block quote cannot hold a cell, so each stretch between cells is a quote of its own.
local function quoted(blocks)
  local result = List()
  for _, block in ipairs(blocks) do
    local last = result[#result]
    if is_cell(block) then result:insert(block)
    elseif last and last.t == "BlockQuote" then last.content:insert(block)
    else result:insert(pandoc.BlockQuote({ block })) end
  end
  return result
end

local function plain_blocks(names)
  local function label(id) return pandoc.Strong(names[id] .. ".") end
  local function captioned(element, body)
    local caption = pandoc.Para(pandoc.utils.blocks_to_inlines(element.caption.long))
    element.caption = { long = {} }
    local id = element.identifier
    return body .. (names[id] and led_by(label(id), List({ caption })) or { caption })
  end
  return {
    Figure = function(figure) return captioned(figure, figure.content) end,
    Table = function(tbl) return #tbl.caption.long > 0 and captioned(tbl, List({ tbl })) or nil end,
    Div = function(div)
      local id, blocks, title = div.identifier, div.content, div.attributes.title
      if is_cell(div) or div.classes:includes("cell-output") then return end
      if div.classes:includes("source-listing") then return blocks[#blocks] end
      if names[id] and (id:match("^fig") or id:match("^tbl")) then
        local caption = blocks[#blocks].t == "Para" and blocks:remove() or nil
        return blocks .. led_by(label(id), List({ caption }))
      end
      title = title or div.attributes.name
      title = title and inlines(title)
      if not title and blocks[1] and blocks[1].t == "Header" and (names[id] or #div.classes > 0) then
        local is_titled = names[id] or div.classes[1]:match("^callout")
        title = is_titled and blocks:remove(1).content or nil
      end
      if names[id] then
        local name = title and inlines(names[id]) .. { " (" } .. title .. { ")." }
        return quoted(led_by(name and pandoc.Strong(name) or label(id), blocks))
      end
      if div.classes:includes("proof") then return led_by(pandoc.Emph("Proof."), blocks) end
      local panel = div.classes:find_if(function(class) return PANELS[class] end)
      if not panel then return blocks end
      if title and panel == "algorithm" then title = pandoc.Inlines("Algorithm: ") .. title end
      blocks:insert(1, pandoc.Para(pandoc.Strong(title or PANELS[panel])))
      return quoted(blocks)
    end,
  }
end

local function maths(bar)
  -- On one line, or the `>` of a block quote would become part of the formula.
  return function(math)
    local tex = math.text:gsub("([^\\])%%[^\n]*", "%1"):gsub("%s+", " "):match("^ ?(.-) ?$")
    if bar then tex = tex:gsub("\\|", "\\Vert{}"):gsub("|", "\\vert{}") end
    local fence = math.mathtype == "DisplayMath" and "$$" or "$"
    return raw(fence .. tex .. fence)
  end
end

local PLAIN_INLINES = {
  Span = function(span) return span.classes:includes("claim") and pandoc.Strong(span.content) or span.content end,
  RawBlock = function() return {} end,
  Header = function(heading) return pandoc.Header(heading.level, heading.content) end,
  Math = maths(false),
  Str = function(word)
    -- MathJax would pair even escaped dollar signs, unless they are in different elements.
    if not word.text:find("$", 1, true) then return end
    local pieces = List()
    for text, dollar in word.text:gmatch("([^$]*)(%$?)") do
      pieces:extend({ pandoc.Str(text), raw(dollar == "" and "" or "<span>\\$</span>") })
    end
    return pieces
  end,
  Image = function(image)
    if not image.src:match("^/") then return end
    local mime, bytes = pandoc.mediabag.fetch("." .. image.src)
    return pandoc.Image(image.caption, pandoc.mediabag.make_data_uri(mime, bytes))
  end,
}

-- Jupyter sets a display best as a paragraph of its own.
local function displays_apart(para)
  local paragraphs, words = List(), List()
  local function flush()
    while words[1] and stringify(words[1]) == " " do words:remove(1) end
    if #words > 0 then paragraphs:insert(pandoc.Para(words)) end
    words = List()
  end
  for _, word in ipairs(para.content) do
    local is_display = word.t == "Math" and word.mathtype == "DisplayMath"
    if is_display then flush() end
    words:insert(word)
    if is_display then flush() end
  end
  flush()
  return paragraphs
end

local function write(blocks)
  local doc = pandoc.Pandoc(blocks)
    :walk({ Para = displays_apart, Table = function(tbl) return tbl:walk({ Math = maths(true) }) end })
    :walk(PLAIN_INLINES)
  return pandoc.write(doc, WRITE, { wrap_text = "none", columns = 1000 })
end

local function pieces(blocks)
  local result, text = List(), List()
  local function flush()
    local markdown = write(text)
    if markdown:match("%S") then result:insert({ markdown = markdown }) end
    text = List()
  end
  for _, block in ipairs(blocks) do
    if is_cell(block) or block.t == "Header" then flush() end
    if is_cell(block) then
      local outputs = List(block.content):map(function(output) return write(output.content) end)
      local hidden = block.attributes.hidden ~= nil
      result:insert({ index = block.attributes.index, hidden = hidden, outputs = outputs })
    else
      text:insert(block)
    end
  end
  flush()
  return result
end

local references = List()
for _, file in ipairs(job.bibliography) do
  local meta = { bibliography = file, nocite = inlines("@*") }
  references:extend(pandoc.utils.references(pandoc.Pandoc({}, meta)))
end

local function convert(chapter)
  local here = job.pages[chapter.name]
  local shown = pandoc.read(chapter.markdown, READ):walk({ Div = without_hidden })
  local doc, names = numbered(shown, here.number)
  local headings = {}
  doc:walk({ Header = function(heading)
    headings[heading.identifier] = stringify(heading)
    names[heading.identifier] = "“" .. stringify(heading) .. "”"
  end })
  for label, title in pairs(job.titles) do names[label] = "“" .. title .. "”" end
  for _, page in pairs(job.pages) do
    if page.number ~= "" then names[page.label] = "Chapter " .. page.number end
  end
  names[""] = nil
  doc = doc:walk(cross_references(names)):walk(links(headings, here))
  doc.meta = { references = references, lang = job.lang, ["reference-section-title"] = "References" }
  doc = pandoc.utils.citeproc(doc):walk(plain_blocks(names))
  local _, title = doc.blocks:find_if(function(block) return block.t == "Header" end)
  doc.blocks:insert((title or 0) + 1, pandoc.Para(inlines(job.note)))
  doc = doc:walk({ Header = function(heading)
    if heading.identifier == "bibliography" then return pandoc.Header(2, heading.content) end
  end })
  return pieces(doc.blocks)
end

io.write(pandoc.json.encode(List(job.chapters):map(convert)))
