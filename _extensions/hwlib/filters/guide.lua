-- A page in guides/ shows the file of its name in docs/, read as GitHub reads it.

if not quarto.doc.is_format("html") then return {} end

local function read(path)
  local file = io.open(pandoc.path.join({ quarto.project.directory, path }), "rb")
  if not file then return nil end
  local text = file:read("a")
  file:close()
  return text
end

-- A link to another file of the manual leads to its guide, or is plain text if it has none.
local function relink(link)
  if link.target:match("^%a+:") or link.target:match("^#") then return nil end
  local name, anchor = link.target:match("^([%w_-]+)%.md(#?.*)$")
  if not (name and read("docs/" .. name .. ".md")) then return link.content end
  if not (read("guides/" .. name .. ".ipynb") or read("guides/" .. name .. ".qmd")) then
    return link.content
  end
  link.target = name .. ".html" .. anchor
  return link
end

local function guide(wheel)
  local name = quarto.doc.input_file:match("([^/\\]+)%.[^.]+$")
  local text = read("docs/" .. name .. ".md")
  if not text then return nil end
  if wheel then text = text:gsub("hwlib%-[%w.]+%-py3%-none%-any%.whl", wheel) end
  local doc = pandoc.read(text, "gfm-tex_math_dollars-emoji"):walk({
    Header = function(heading) return heading.level == 1 and {} or nil end,
    Link = relink,
  })
  return doc:walk({
    Code = function(code)
      if code.text ~= wheel then return nil end
      return pandoc.Link(code, "../" .. wheel, "", { download = "" })
    end,
  }).blocks
end

function Pandoc(doc)
  local wheel = doc.meta.package and pandoc.utils.stringify(doc.meta.package)
  return doc:walk({
    Div = function(div) return div.classes:includes("guide") and guide(wheel) or nil end,
  })
end
