// The granular poker card for Typst: fixed columns and rows, so that nothing is measured twice.
#let accent = rgb("#7a1d15")
#set page(width: 2.5in, height: 3.5in, margin: 3.3mm)
#set text(font: "Source Sans 3", size: 7pt, fill: rgb("#1c1917"), fallback: false)
#set block(spacing: 0pt)
#set par(leading: 3pt)
#let icon(letter, size) = text(font: "rpg-awesome", size: size, fill: accent, letter)
#let marked(primary, body) = if primary { grid.cell(fill: accent, text(fill: white, body)) } else { body }
#for card in json("cards.json") {
  pagebreak(weak: true)
  block(width: 100%, height: 28pt, fill: accent, radius: (top: 4pt), {
    place(dx: 4pt, dy: 4pt, text(font: "Alegreya", weight: 700, size: 14pt, fill: white, card.name))
    place(dx: 4pt, dy: 19pt, text(weight: 600, size: 7.7pt, fill: white, card.description))
    place(right, dx: -2pt, dy: 2pt, circle(radius: 12pt, fill: white))
    place(right + horizon, dx: -6pt, icon(card.emblem, 16pt))
  })
  block(width: 100%, height: 10pt, stroke: accent, align(center + horizon, text(weight: 700, fill: accent)[To save, roll d20 at or under]))
  grid(
    columns: (12pt, 60pt, 28pt, 32pt, 1fr), rows: 10.6pt, inset: (x: 2pt),
    align: (horizon, horizon, horizon + right, horizon, horizon),
    fill: (_, row) => if calc.odd(row) { rgb("#f3ecdc") },
    ..card.hazards.map(row => (
      icon(row.icon, 8pt), text(weight: 600, size: 8pt, row.name), text(weight: 700, size: 10pt, row.target), row.saves, row.success,
    )).flatten(),
  )
  block(stroke: (y: 1pt + accent), grid(
    columns: (1fr,) * 6, rows: (8pt, 10pt), align: center + horizon,
    ..card.saves.map(save => marked(save.primary, text(weight: 700, save.key))),
    ..card.saves.map(save => marked(save.primary, text(weight: 700, size: 9pt, save.target))),
  ))
  block(width: 100%, height: 25pt, stroke: (bottom: .5pt + rgb("#c9bfae")), inset: (top: 3pt), {
    if card.bonuses != "" [*Counted in:* #card.bonuses \ ]
    if card.notes != "" [#card.notes \ ]
    if card.is_nearly_sure [A target of 20 or more, after penalties, cannot fail.]
  })
  if card.player != "" { block(inset: (top: 2pt))[#card.player #h(1fr) hp *#card.hp* · AC *#card.ac*] }
}
