-- Quarto's conditional content.

local BY_FORMAT = { ["when-format"] = true, ["unless-format"] = false }

-- Whether a div or span is surely left out of the format that `is_format(name)` describes.
return function(element, is_format)
  local hides = element.classes:includes("content-hidden")
  if not (hides or element.classes:includes("content-visible")) then return false end
  local applies = true
  for name, value in pairs(element.attributes) do
    if BY_FORMAT[name] ~= nil then
      applies = applies and (is_format(value) or false) == BY_FORMAT[name]
    elseif name:match("^when%-") or name:match("^unless%-") then
      return false -- only Quarto can tell
    end
  end
  return applies == hides
end
