-- Records the text that Pandoc found outside the cells. hwlib compares it with what was typed.

local findings = require("lib/findings")

function Pandoc(doc)
  if not findings.are_wanted then return nil end
  local texts = pandoc.List()
  local function note(element) texts:insert(element.text) end
  doc:walk({ Div = function(div) return div.classes:includes("cell") and {} or nil end, traverse = "topdown" })
    :walk({ Str = note, Code = note, CodeBlock = note, Math = note, RawInline = note, RawBlock = note })
  findings.record("read", table.concat(texts, " "))
end
