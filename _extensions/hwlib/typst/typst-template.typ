// The look of every PDF. All fonts come with Typst.
#let accent = rgb("#00598C")
#let quiet = luma(90)

$fitting.typ()$
$formulas.typ()$

#let barred(colour, title, body, breakable: true) = context block(
  breakable: breakable or is-tall(body), width: 100%, fill: colour.lighten(95%), stroke: (left: 2pt + colour),
  inset: (x: 10pt, y: 9pt), above: 1.2em, below: 1.2em,
  block(sticky: true, below: 0.8em, text(fill: colour.darken(25%), weight: "bold", title)) + body,
)
#let good = rgb("#007A59")
#let panel(kind, title, body) = if kind == "answer" {
  block(
    width: 100%, stroke: 0.9pt + good, radius: 3pt, inset: (x: 10pt, y: 9pt), above: 1.2em, below: 1.2em,
    block(sticky: true, below: 0.8em, text(fill: good.darken(25%), weight: "bold", title)) + body,
  )
} else {
  barred((problem: accent, in-short: good, algorithm: quiet).at(kind), title, body, breakable: kind == "problem")
}
// Quarto's own callout cannot break across pages.
#let callout(body: [], title: [], icon_color: quiet, ..rest) = barred(
  icon_color, [#metadata(none)<callout-number>#title], body,
)
#let source-name(name) = block(sticky: true, below: 0.5em, text(size: 0.9em, fill: quiet, name))
#let table-title(title) = align(center, block(sticky: true, below: 0.8em, text(size: 9.5pt, title)))
#let claim(word) = text(fill: good, weight: "bold", size: 0.92em, word)

#let part-title = state("part-title", none)
#let part(title) = part-title.update(title)

#let appendices(title, body, ..rest) = {
  pagebreak(weak: true)
  part(title)
  chapter-style.update("A")
  counter(heading).update(0)
  set heading(numbering: "A.1")
  // Like a part's title, this one goes above the first chapter.
  show heading.where(level: 1, body: [#title]): set heading(outlined: false)
  show heading.where(level: 1, body: [#title]): none
  body
}

#let chapter-opening(it) = {
  if in-book { pagebreak(weak: true) }
  block(sticky: true, above: 1.8em, below: 1.1em, {
    set par(justify: false)
    if in-book and it.numbering != none {
      set text(size: 10.5pt, weight: "regular", fill: quiet)
      let kind = if chapter-style.get() == "A" [Appendix] else [Chapter]
      block(below: 1em, smallcaps[#part-title.get() · #kind #chapter-at(here())])
    }
    text(size: if in-book { 21pt } else { 16pt }, fill: accent, it.body)
  })
  if in-book {
    for kind in (math.equation, ..("fig", "tbl", "lst").map(name => figure.where(kind: "quarto-float-" + name))) {
      counter(kind).update(0)
    }
  }
}

#let report(body) = {
  set text(size: 10.5pt, lang: "en", region: "GB")
  set par(justify: true, leading: 0.62em, spacing: 1.05em)
  set heading(numbering: "1.1")
  show heading.where(level: 1): chapter-opening
  show heading.where(level: 2): it => block(sticky: true, above: 1.7em, below: 0.9em, text(size: 13pt, it.body))
  show heading: it => if it.level < 3 { it } else { block(sticky: true, above: 1.4em, below: 0.8em, text(size: 11pt, it.body)) }
  show link: set text(fill: accent)
  show raw.where(block: true): set text(size: 8pt)
  show raw.where(block: true): set par(justify: false)
  show raw.where(block: true): set block(fill: luma(246), inset: 7pt)
  show raw.where(block: true): fit-code
  show raw.line: break-long-code
  show regex("\\S{25,}"): break-long-word
  show math.equation.where(block: true): set block(breakable: true)
  show math.equation.where(block: true): fit-equation
  show image: fit-picture
  show terms.item: it => block(sticky: true, strong(it.term)) + pad(left: 1.5em, it.description)

  set figure(numbering: within-chapter, gap: 0.8em)
  show figure: set block(breakable: true)
  show figure: it => context block(breakable: is-tall(it.body), above: 1.4em, below: 1.4em, it)
  show figure.caption.where(position: top): set block(sticky: true)
  show figure.caption: it => block(inset: (x: 1em), align(left, text(size: 9.5pt)[
    *#it.supplement #context it.counter.display(it.numbering).* #it.body
  ]))
  show figure.where(kind: "exercise"): it => {
    show emph: words => words.body
    block(sticky: true, it)
  }
  // Quarto would number a callout by taking its own apart, which ours is not.
  show figure: it => if not repr(it.kind).contains("quarto-callout") { it } else {
    show <callout-number>: [#it.supplement #it.counter.display(it.numbering). ]
    align(left, it.body)
  }
  // A reference takes its chapter number from its target, not from where it stands.
  show ref: it => {
    let target = it.element
    let is-float = target != none and target.func() == figure and str(repr(target.kind)).contains("quarto-")
    if not (in-book and target != none and (is-float or target.func() == math.equation)) { return it }
    let count = if is-float { target.counter } else { counter(math.equation) }
    let number = [#chapter-at(target.location()).#count.at(target.location()).first()]
    link(target.location(), if it.supplement in (auto, none, []) { number } else [#it.supplement~#number])
  }

  set table(inset: (x: 5pt, y: 3.5pt), stroke: none)
  set table.hline(stroke: 0.5pt)
  show table: set text(size: 0.886em, hyphenate: false)
  show table: set par(justify: false)
  show table.cell.where(y: 0): strong
  show table: it => context block(width: 100%, align(center, block(
    breakable: is-tall(it), stroke: (y: 0.8pt), inset: (y: 1pt), it,
  )))
  body
}

#let gallery(..tiles) = {
  set text(size: 9pt)
  set par(justify: false, spacing: 0.7em)
  show link: strong
  grid(columns: (1fr,) * 4, gutter: 1.2em, ..tiles.pos().map(block.with(breakable: false)))
}
