-- What Quarto's pages lack for a reader with a keyboard, a phone, or no web server.

local SCRIPTS = {
  "controls", "folds", "formulas", "scrollers", "sliders", "enlarge", "previews", "search",
  "notebooks",
}

function Meta()
  if not quarto.doc.is_format("html") then return end
  local paths = pandoc.List(SCRIPTS):map(function(name) return "../theme/scripts/" .. name .. ".js" end)
  quarto.doc.add_html_dependency({ name = "hwlib-theme", version = "1", scripts = paths })
end
