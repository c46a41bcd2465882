// The cover of every PDF.

// Of a submission, a handout or a rerun. `cover` has the fields of `Cover`, in quarto/document.py.
#let document-cover(cover) = align(center, block(below: 2em, {
  set par(justify: false)
  if cover.course != "" { block(text(size: 12pt, fill: quiet, cover.course)) }
  block(text(size: 22pt, weight: "bold", fill: accent, cover.title))
  if cover.subtitle != "" { block(text(size: 14pt, cover.subtitle)) }
  if cover.authors != () { block(text(size: 12pt, cover.authors.map(box).join(", ", last: " and "))) }
  if cover.date != "" { block(cover.date) }
  line(length: 100%, stroke: 0.5pt + quiet)
}))

// Of the book: its title, then its contents.
#let book-cover(title, subtitle) = {
  v(1.5cm)
  text(size: 30pt, weight: "bold", fill: accent, title)
  block(below: 2cm, text(size: 14pt, fill: quiet, subtitle))
  show outline.entry: it => {
    let here = it.element.location()
    let part = part-title.at(here)
    let earlier = query(heading.where(level: 1, outlined: true).before(here, inclusive: false))
    if part != none and (earlier == () or part-title.at(earlier.last().location()) != part) {
      block(above: 1.8em, below: 0.9em, strong(part))
    }
    let number = if it.element.numbering != none { box(width: 1.8em)[#chapter-at(here)] }
    block(above: if number == none { 1.8em } else { 0.9em }, link(here, number + it.inner()))
  }
  outline(title: none, depth: 1)
}
