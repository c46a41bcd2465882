-- HTML in the text. What only looks like a tag, as in "a<b and c>d", stays as it was typed.
-- For the PDF, where Pandoc would drop it, real HTML becomes Pandoc's own elements.

local findings = require("lib/findings")

local for_pdf = quarto.doc.is_format("typst")

local function set_of(words)
  local set = {}
  for word in words:gmatch("%S+") do set[word] = true end
  return set
end

local NEVER_CLOSED = set_of("br hr img wbr input source col")
local PRINTABLE = set_of([[a abbr article b big blockquote body br caption center cite code col colgroup
  dd del details dfn div dl dt em figcaption figure font footer h1 h2 h3 h4 h5 h6 head header hr html i
  img ins kbd li mark meta ol p pre q s samp section small span strike strong sub summary sup table
  tbody td tfoot th thead tr tt u ul var wbr]])

-- A comment is left alone: in a book, Quarto marks with one where each file begins.
local function is_html(element)
  local is_raw = element.t == "RawInline" or element.t == "RawBlock"
  return is_raw and element.format == "html" and element.text:gsub("<!%-%-.-%-%->", ""):find("%S") ~= nil
end

-- The indexes of those tags in a list that no one meant as HTML.
local function false_tags(list)
  local open, unpaired = {}, {}
  for i, element in ipairs(list) do
    local slash, name, rest = (is_html(element) and element.text or ""):match("^<(/?)([%a][%w-]*)([^<]*)>%s*$")
    if name then
      name = name:lower()
      open[name] = open[name] or pandoc.List()
      local has_bare_word = rest:gsub("[%w-]+%s*=%s*%b\"\"", ""):gsub("[%w-]+%s*=%s*%b''", "")
        :gsub("[%w-]+=%S+", ""):find("%w")
      local may_stand_alone = element.t == "RawBlock" or NEVER_CLOSED[name] or rest:find("/$")
      unpaired[i] = has_bare_word and name ~= "input" or not may_stand_alone or nil
      if slash == "" then
        open[name]:insert(i)
      elseif #open[name] > 0 then
        unpaired[i], unpaired[open[name]:remove()] = nil, nil
      end
    end
  end
  return unpaired
end

local function as_typed(tag)
  local rest = pandoc.read("\\" .. tag.text, "markdown").blocks
  return pandoc.utils.blocks_to_inlines(rest)
end

local function inlines_as_typed(words)
  local unpaired, result = false_tags(words), pandoc.Inlines({})
  for i, word in ipairs(words) do result:extend(unpaired[i] and as_typed(word) or { word }) end
  return result
end

-- A false tag such as <p and q> has also cut its paragraph in three.
local function blocks_as_typed(blocks)
  local unpaired, result = false_tags(blocks), pandoc.Blocks({})
  for i, block in ipairs(blocks) do
    local words = unpaired[i] and as_typed(block)
      or unpaired[i - 1] and (block.t == "Para" or block.t == "Plain") and block.content
    if words then
      local before = #result > 0 and result[#result].t == "Plain" and result:remove().content
      block = (block.t == "Para" and pandoc.Para or pandoc.Plain)((before or pandoc.Inlines({})) .. words)
    end
    result:insert(block)
  end
  return result
end

local function is_printable(html)
  for name, rest in html:gsub("<svg.-</svg>", ""):gmatch("<(%a[%w-]*)([^>]*)") do
    if not PRINTABLE[name:lower()] then
      findings.mistake("<" .. name .. rest:sub(1, 60), ("a PDF cannot show <%s>; remove it, or put it in "
        .. '::: {.content-visible when-format="html"}'):format(name))
      return false
    end
  end
  return true
end

-- Tags that Pandoc would read without their effect.
local function modernised(html)
  return (html:gsub("<font[^>]-color%s*=%s*[\"']?([#%w]+)[^>]*>", '<span style="color: %1">')
    :gsub("<font[^>]*>", "<span>"):gsub("</font>", "</span>")
    :gsub("<center>", '<div align="center">'):gsub("</center>", "</div>")
    :gsub("<p( [^>]-center[^>]*)>(.-)</p>", "<div%1>%2</div>")
    :gsub("<summary[^>]*>", "<p><b>"):gsub("</summary>", "</b></p>"))
end

-- The list read again as HTML, in which each piece that is Markdown's is held by an empty element.
local function converted(list)
  local pieces, held = pandoc.List(), {}
  for i, element in ipairs(list) do
    if is_html(element) then
      pieces:insert(element.text)
    elseif element.t == "Str" or element.t == "Space" or element.t == "SoftBreak" then
      pieces:insert((pandoc.utils.stringify(element):gsub("&", "&amp;"):gsub("<", "&lt;")))
    else
      local is_inline = element.t == "Plain" or pandoc.utils.type(element) == "Inline"
      held[tostring(i)] = element.t == "Plain" and element.content or element
      pieces:insert((is_inline and '<span held="%d">-</span>' or '<div held="%d">-</div>'):format(i))
    end
  end
  local source = table.concat(pieces):gsub("<!%-%-.-%-%->", "")
  local html = source:gsub("<style.-</style>", "")
  if not is_printable(html) then return nil end
  findings.record("html", (html:gsub("<svg.-</svg>", "")))
  -- Quarto can apply the style sheet of a coloured table, as pandas makes them.
  if #list == 1 and source:find("<style[^<]*color:[^<]*</style>%s*<table.*</table>%s*$") then return nil end
  local function restored(holder)
    local element = held[holder.attributes.held or ""]
    held[holder.attributes.held or ""] = nil
    return element
  end
  local blocks = pandoc.read(modernised(html), "html-auto_identifiers").blocks:walk({ Span = restored, Div = restored })
  for _, lost in pairs(held) do
    findings.mistake(pandoc.utils.stringify(lost), "the HTML around this is broken; close each tag that you open")
  end
  return blocks
end

-- Pandoc has read the inside of each <svg> as Markdown.
local function with_whole_drawings(list)
  if not list:find_if(is_html) then return nil end
  local result, drawing = pandoc.Blocks({}), nil
  for _, element in ipairs(list) do
    local html = is_html(element) and element.text or ""
    if drawing then
      drawing.text = drawing.text .. pandoc.write(pandoc.Pandoc({ element }), "html")
    else
      result:insert(element)
    end
    if html:find("^<svg") then drawing = element end
    if html:find("</svg>") then drawing = nil end
  end
  return #result < #list and not drawing and result or nil
end

local function inlines(words)
  if not words:find_if(is_html) then return nil end
  words = inlines_as_typed(words)
  local blocks = for_pdf and words:find_if(is_html) and converted(words)
  return blocks and pandoc.utils.blocks_to_inlines(blocks) or words
end

local function blocks(list)
  if not list:find_if(is_html) then return nil end
  list = blocks_as_typed(list)
  return for_pdf and list:find_if(is_html) and converted(list) or list
end

local function centred(div)
  if div.attributes.align == "center" or (div.attributes.style or ""):find("text%-align:%s*center") then
    return { pandoc.RawBlock("typst", "#align(center)["), div, pandoc.RawBlock("typst", "]") }
  end
end

-- hwlib counts a picture's path from the report's folder, which only a site has as its root.
local function beside_the_page(raw)
  raw.text = is_html(raw) and raw.text:gsub("(<img%s[^>]-src%s*=%s*[\"']?)/([^/])", "%1%2") or raw.text
  return raw
end

local function for_one_page(doc)
  if doc.meta["single-document"] then return doc:walk({ RawInline = beside_the_page, RawBlock = beside_the_page }) end
end

local TAGS = { Inlines = inlines, Blocks = blocks }
return for_pdf and { { Blocks = with_whole_drawings }, TAGS, { Div = centred } } or { TAGS, { Pandoc = for_one_page } }
