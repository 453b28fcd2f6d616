// The granular poker card for Typst: fixed columns and rows, so that nothing is measured twice.
#let accent = rgb("#7a1d15")
#set page(width: 2.5in, height: 3.5in, margin: 3.3mm)
#set text(font: "Source Sans 3", size: 7pt, fill: rgb("#1c1917"), fallback: false)
#set block(spacing: 0pt)
#let marked(primary, body) = if primary { grid.cell(fill: accent, text(fill: white, body)) } else { body }
#for card in json("cards.json") {
  pagebreak(weak: true)
  block(height: 17pt, text(font: "Alegreya", weight: 700, size: 14.7pt, fill: accent, card.name))
  block(height: 10pt, text(weight: 600, size: 8pt, card.description))
  block(stroke: (y: 1.25pt + accent), grid(
    columns: (1fr,) * 6, rows: (10pt, 16pt), align: center + horizon,
    ..card.saves.map(save => marked(save.at(2), text(weight: 700, save.at(0)))),
    ..card.saves.map(save => marked(save.at(2), text(weight: 700, size: 14pt, save.at(1)))),
  ))
  grid(
    columns: (72pt, 29pt, 31pt, 1fr), rows: 10.2pt, inset: (x: 2pt),
    align: (horizon, horizon, horizon, horizon + right),
    fill: (_, row) => if calc.odd(row) { rgb("#f3ecdc") },
    ..card.hazards.map(row => (
      text(weight: 600, size: 8pt, row.at(0)), row.at(1), row.at(2), text(weight: 700, size: 9pt, row.at(4)),
    )).flatten(),
  )
  v(27pt)
  block(width: 100%, stroke: (top: .5pt + accent), inset: (top: 3pt))[*Roll d20 at or under.* 20 or more cannot fail.]
}
