-- Records each stretch of text that the PDF must show. hwlib looks for them in the finished PDF.

local findings, labels = require("lib/findings"), require("lib/labels")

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

-- Quarto has not yet read the caption of a cell's table.
local function with_caption(div)
  local caption = div.attributes["tbl-cap"]
  if not caption or caption:match("^%[") or #div.content:filter(function(block) return block.t ~= "CodeBlock" end) == 0 then return nil end
  div.content:extend(pandoc.read(caption, "markdown").blocks)
  return div
end

function Pandoc(doc)
  doc.blocks:walk({ Div = with_caption }):walk({
    Div = unless_provisional, Span = unless_provisional, 
    Image = function(image) return pandoc.Image({}, image.src) end,
    Cite = function() return pandoc.LineBreak() end,
  }):walk({
    Inlines = stretches,
    CodeBlock = function(code) texts:insert((code.text:gsub("# <%d+>", ""))) end,
  })
  findings.record("text", table.concat(texts, "\n"))
end
