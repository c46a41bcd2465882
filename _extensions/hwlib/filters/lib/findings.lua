-- What the filters tell hwlib, which names the line: hwlib/publish/quarto/findings.py reads it.
-- A plain `quarto render` has no such file, and only warns.

local findings = {}
local path = pandoc.path.join({ quarto.project.directory or ".", "findings.jsonl" })

findings.are_wanted = pandoc.path.exists(path)

function findings.record(kind, value)
  if not findings.are_wanted then return end
  local file <close> = assert(io.open(path, "ab"))
  local document = pandoc.path.make_relative(quarto.doc.input_file, quarto.project.directory)
  file:write(pandoc.json.encode({ document = document, kind = kind, value = value }), "\n")
end

-- `source` is a piece of what the author typed.
function findings.mistake(source, cause, in_formula)
  findings.record("mistake", { source = source, cause = cause, in_formula = in_formula or false })
  if not findings.are_wanted then quarto.log.warning(cause) end
end

return findings
