-- The last filter: what is still unresolved now would be printed as a question mark.

local findings = require("lib/findings")

function Pandoc(doc)
  if not findings.are_wanted then return nil end
  local works
  doc:walk({
    Str = function(word)
      local label = word.text:match("^%?@(%l+%-.*)")
      if label then findings.mistake("@" .. label, "unresolved reference " .. label) end
    end,
    Cite = function(cite)
      works = works or pandoc.List(pandoc.utils.references(doc)):map(function(work) return work.id end)
      for _, citation in ipairs(cite.citations) do
        if not (works:includes(citation.id) or citation.id == "*") then
          findings.mistake("@" .. citation.id, ("unresolved citation %s; add it to the bibliography, or write \\@ for a plain @"):format(citation.id))
        end
      end
    end,
  })
  findings.record("finished", true)
end
