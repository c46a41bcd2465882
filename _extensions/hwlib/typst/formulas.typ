// What filters/lib/mathml.lua calls in the formulas that it writes.

#let css-colour(name) = {
  if name.starts-with("#") { return rgb(name) }
  let known = (
    red: "f00", green: "008000", blue: "00f", cyan: "0ff", magenta: "f0f", yellow: "ff0",
    black: "000", white: "fff", gray: "808080", grey: "808080", lightgray: "d3d3d3", darkgray: "a9a9a9",
    brown: "a52a2a", lime: "0f0", olive: "808000", orange: "ffa500", pink: "ffc0cb", purple: "800080",
    teal: "008080", violet: "ee82ee", navy: "000080", maroon: "800000", darkgreen: "006400",
    darkblue: "00008b", darkred: "8b0000", forestgreen: "228b22", royalblue: "4169e1", crimson: "dc143c",
  )
  assert(lower(name) in known, message: "no colour is called " + name)
  rgb(known.at(lower(name)))
}

// A box in a formula would lose its baseline, and a formula in a box its full height.
#let framed(body, fill: none, stroke: none) = context {
  let formula(bottom) = text(top-edge: "bounds", bottom-edge: bottom, math.equation(block: false, numbering: none, body))
  let depth = measure(formula("bounds")).height - measure(formula("baseline")).height
  box(inset: 3pt, baseline: depth + 3pt, fill: fill, stroke: stroke, formula("bounds"))
}

// The number of one row, which fitting.typ moves to the margin.
#let rowtag(tag) = h(1.5em) + [#box(math.equation(block: false, numbering: none, tag))<rowtag>]
