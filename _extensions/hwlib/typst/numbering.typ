// The book numbers within chapters (3.2); a document that stands alone numbers straight through.
#let in-book = $if(single-document)$false$else$true$endif$
#let chapter-style = state("chapter-style", "1") // "A" in the appendices
#let chapter-at(place) = numbering(chapter-style.at(place), counter(heading).at(place).first())
#let within-chapter(number) = {
  if in-book and counter(heading).get().first() > 0 [#chapter-at(here()).#number] else [#number]
}

#let equation-numbering = number => [(#within-chapter(number))]
#let callout-numbering = within-chapter
#let subfloat-numbering(figure, part) = [#within-chapter(figure)#numbering("a", part)]

#let theorem-inherited-levels = if in-book { 1 } else { 0 }
#let theorem-numbering(location) = chapter-style.at(location) + ".1"
