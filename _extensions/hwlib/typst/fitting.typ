// Whatever is too wide or too tall for the page is broken, or else set smaller.
#let side-margin = 2.6cm
#let text-width() = page.width - 2 * side-margin

// What is short stays in one piece. What is tall may run on to the next page.
#let is-tall(body) = measure(body, width: text-width()).height > 0.4 * page.height

// An empty box lets a line end there, and adds nothing to text that is copied from the PDF.
#let break-long-word(word) = word.text.matches(regex("[^,;/]{0,20}[,;/]|.{1,12}")).map(piece => piece.text).join(box())

// Colouring has cut the line into tokens, each too short to count as a long word.
#let break-long-code(line) = if line.text.contains(regex("\\S{60}")) {
  show regex("[,;+*/)]"): sign => sign + box()
  line
} else { line }

// Columns of printed numbers stay in line if a somewhat smaller type lets them.
#let fit-code(code) = layout(room => {
  let lines = code.text.split("\n")
  let longest = calc.max(1, ..lines.map(line => line.clusters().len()))
  let ratio = (room.width - 15pt) / (longest * measure(text(font: "DejaVu Sans Mono", "0")).width)
  set text(size: if 0.7 < ratio and ratio < 1 { ratio * 1em } else { 1em })
  block(breakable: lines.len() > 14 or code.text.len() > 1500, fill: none, inset: 0pt, code)
})

#let fit-picture(picture) = context {
  let size = measure(picture, width: text-width())
  let asked = if picture.width == auto { size.width } else { calc.max(size.width, picture.width.length.to-absolute()) }
  let ratio = calc.min(1, text-width() / calc.max(asked, 1pt), 0.78 * page.height / calc.max(size.height, 1pt))
  if ratio > 0.99 { return picture }
  scale(ratio * 100%, reflow: true, box(width: asked, picture))
}

// A row's number takes its room after the row, and is drawn at the edge of the text.
#let at-margin(room, tag) = box(context {
  let gap = (page.width + room) / 2 - here().position().x - measure(tag.body).width
  hide(tag.body) + place(top + left, dx: calc.max(gap, 0pt), tag.body)
})

// The pieces of a formula, between which a line might end.
#let pieces-of(body) = {
  if body.has("children") { body.children.map(pieces-of).flatten() }
  else if body.has("child") { pieces-of(body.child) } else { (body,) }
}

// Quarto puts a formula that has a label inside another.
#let formula-of(equation) = {
  (..pieces-of(equation.body).filter(piece => piece.func() == math.equation), equation).first().body
}

#let smaller(ratio, body) = text(size: calc.clamp(0.99 * ratio, 0.45, 1) * 1em, body)

// Each row as a paragraph, whose lines end after an operator or a comma.
#let broken(equation, room) = {
  let formula = formula-of(equation)
  let as-inline(body) = math.equation(block: false, numbering: none, math.display(body))
  let number = if equation.numbering != none { counter(math.equation).display(equation.numbering) }
  let widest = calc.max(..pieces-of(formula).map(piece => measure(as-inline(piece)).width))
  let rows = formula.at("children", default: (formula,))
    .filter(piece => piece.func() != $$&$$.body.func()).split(linebreak())
  set par(justify: false, leading: 0.6em)
  set text(top-edge: "bounds", bottom-edge: "bounds")
  show ",": h(-0.2em) + math.class("binary", ",")
  let lines = rows.map(row => block(spacing: 0.8em, as-inline(row.join()))).join()
  let ratio = (room - measure(number).width - 1em.to-absolute()) / widest
  block(spacing: 1.2em, grid(columns: (1fr, auto), align: (center, horizon), smaller(ratio, lines), number))
}

// A formula that is a little too wide, or a matrix that is too tall, is set smaller.
#let fit-equation(equation) = layout(room => {
  show <rowtag>: at-margin.with(room.width)
  let size = measure(equation)
  let has-rows = pieces-of(formula-of(equation)).contains(linebreak())
  let ratio = if size.width > room.width { room.width / size.width } else { 1 }
  if not has-rows and size.height > 0.75 * page.height { ratio = calc.min(ratio, 0.75 * page.height / size.height) }
  if ratio == 1 { equation }
  else if size.width * (if has-rows { 0.7 } else { 0.85 }) < room.width { smaller(ratio, equation) }
  else { broken(equation, room.width) }
})
