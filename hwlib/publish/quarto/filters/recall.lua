-- Puts a page's earlier Typst in its place, after every filter that could change it again.

function RawBlock(raw)
  local file = raw.text:match("^// hwlib: recall (%d+%.typ)$")
  return file and pandoc.RawBlock("typst", pandoc.system.read_file(file))
end
