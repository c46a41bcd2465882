-- Cross-references as Quarto spells them, for the filters and for the notebooks.

local labels = {}

local NAMES = {
  eq = "Equation", fig = "Figure", tbl = "Table", thm = "Theorem", lem = "Lemma",
  cor = "Corollary", prp = "Proposition", def = "Definition", exm = "Example", exr = "Exercise",
}

-- Whether `id` has the form of a label, such as fig-area, and not of a work's key.
function labels.is_label(id) return id:match("^%l%l%l?%-") ~= nil end

-- What a label of a numbered thing is called, such as "Figure".
function labels.name(id) return NAMES[id:match("^(%l+)%-")] end

-- The label that a word such as `{#eq-area}` defines. Pandoc reads it as ordinary text.
function labels.defined_by(word)
  local id = word and word.t == "Str" and word.text:match("^{#([%w_-]+)")
  return id and labels.is_label(id) and id or nil
end

-- The label of the formula at `words[i]`, and that label's index.
function labels.of_formula(words, i)
  local at = words[i + 1] and words[i + 1].t == "Space" and i + 2 or i + 1
  local id = words[i].t == "Math" and labels.defined_by(words[at])
  if id and id:match("^eq%-") then return id, at end
end

-- The label that a citation refers to: `@Fig-area` means fig-area.
function labels.cited_by(citation) return (citation.id:gsub("^%u", string.lower)) end

-- The page and the id that a link within the book points to. Either may be nil.
function labels.linked_by(link)
  if link.target:match("^%a+:") then return end
  local file, id = link.target:match("^([^#]*)#?(.*)$")
  return file:match("([^/]+)%.qmd$") or file:match("([^/]+)%.ipynb$"), id ~= "" and id or nil
end

return labels
