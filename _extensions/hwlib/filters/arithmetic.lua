-- In 2*3*4, x**2 + y**2 or x^2+y^2 the signs are arithmetic. Markdown would take them for emphasis
-- or a superscript, and print 234.

local SIGNS = { Emph = "*", Strong = "**", Superscript = "^" }

local function is_operand(word, pattern) return word and word.t == "Str" and word.text:find(pattern) end

function Inlines(words)
  local result, changed = pandoc.Inlines({}), false
  for i, word in ipairs(words) do
    local is_arithmetic = SIGNS[word.t] and is_operand(words[i - 1], "[%w)%]]$")
      and is_operand(words[i + 1], "^[%w(]")
      and (word.t ~= "Superscript" or pandoc.utils.stringify(word):find(".[-+*/=]"))
    if is_arithmetic then
      result:extend({ pandoc.Str(SIGNS[word.t]) }):extend(word.content):insert(pandoc.Str(SIGNS[word.t]))
      changed = true
    else
      result:insert(word)
    end
  end
  return changed and result or nil
end
