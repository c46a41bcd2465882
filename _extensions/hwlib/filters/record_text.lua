-- Records each stretch of text that the PDF must show. hwlib looks for them in the finished PDF.

local findings, labels = require("lib/findings"), require("lib/labels")

if not (findings.are_wanted and quarto.doc.is_format("typst")) then return {} end

local texts = pandoc.List()

-- Quarto may yet hide it, or put something else in its place.
local function unless_provisional(element)
  local is_undecided = false
  for name in pairs(element.attributes) do
    local condition = name:match("^when%-(.*)") or name:match("^unless%-(.*)")
    is_undecided = is_undecided or condition and condition ~= "format"
  end
  local is_shortcode = element.classes:find_if(function(class) return class:match("^quarto%-shortcode") end)
  return (is_undecided or is_shortcode or element.classes:includes("hidden")) and {} or nil
end

-- Anything but a word ends a stretch. Attributes in braces are still words, but are not printed.
local function stretches(words)
  local stretch, in_attributes = "", false
  for _, word in ipairs(words) do
    in_attributes = in_attributes or labels.defined_by(word)
      or word.t == "Str" and word.text:match("^{[%w.-]+=?")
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
  local has_output = div.content:find_if(function(block) return block.t ~= "CodeBlock" end)
  if not (caption and has_output) or caption:match("^%[") then return nil end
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
