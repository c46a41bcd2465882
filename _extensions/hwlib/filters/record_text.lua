-- Records each stretch of text that the PDF must show. hwlib looks for them in the finished PDF.

local findings, labels = require("./lib/findings"), require("./lib/labels")

if not (findings.are_wanted and quarto.doc.is_format("typst")) then return {} end

local texts = pandoc.List()

-- Quarto may yet hide it, or put something else in its place.
local function unless_provisional(element)
  local is_provisional = element.classes:find_if(function(class)
    return class == "hidden" or class:match("^content%-") and #element.attributes > 0 and
      not (element.attributes["when-format"] or element.attributes["unless-format"]) or class:match("^quarto%-shortcode")
  end)
  return is_provisional and {} or nil
end

local function stretches(words)
  local stretch, in_attributes = "", false
  for _, word in ipairs(words) do
    in_attributes = in_attributes or labels.defined_by(word) or word.t == "Str" and word.text:match("^{[%w.-]+=?")
    if in_attributes then
      in_attributes = not (word.t == "Str" and word.text:find("}"))
      stretch = stretch .. "\n"
    elseif word.t == "Str" or word.t == "Code" then
      stretch = stretch .. word.text
    else
      stretch = stretch .. ((word.t == "Space" or word.t == "SoftBreak") and " " or "\n")
    end
  end
  texts:insert(stretch)
end

local function check_picture(image)
  local is_remote = image.src:match("^https?:")
  local file = image.src:gsub("%%(%x%x)", function(code) return string.char(tonumber(code, 16)) end)
  if not image.src:match("^data:") and not pcall(pandoc.mediabag.fetch, is_remote and image.src or file:gsub("^/", "./")) then
    findings.mistake(image.src, ("the picture %s cannot be found; %s"):format(image.src,
      is_remote and "save a copy in the report's folder" or "name it from the chapter's folder, and keep it inside the report"))
  end
  return pandoc.Image({}, image.src) -- its description is not printed
end

function Pandoc(doc)
  doc.blocks:walk({
    Div = unless_provisional, Span = unless_provisional, Image = check_picture,
    Cite = function() return pandoc.LineBreak() end,
  }):walk({
    Inlines = stretches,
    CodeBlock = function(code) texts:insert((code.text:gsub("# <%d+>", ""))) end,
  })
  findings.record("text", table.concat(texts, "\n"))
end
