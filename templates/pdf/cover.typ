// The book's first page.

#import "/pdf/style.typ": *

// A twenty-sided die, seen from above one face.
#let emblem(radius) = {
  let at(turn, reach) = (radius * (1 + reach * calc.sin(turn * 60deg)), radius * (1 - reach * calc.cos(turn * 60deg)))
  let face(..corners) = place(top + left, polygon(stroke: (paint: gilt, thickness: 1.1pt, join: "round"), ..corners))
  box(width: 2 * radius, height: 2 * radius, for turn in (0, 2, 4) {
    face(at(turn, 0.6), at(turn - 1, 1), at(turn, 1))
    face(at(turn, 0.6), at(turn, 1), at(turn + 1, 1))
    face(at(turn, 0.6), at(turn + 1, 1), at(turn + 2, 0.6))
  })
}

#let frame = {
  place(center + horizon, rect(width: 100% - 22mm, height: 100% - 22mm, stroke: 1.2pt + gilt))
  place(center + horizon, rect(width: 100% - 26mm, height: 100% - 26mm, stroke: 0.4pt + gilt))
}

#let cover(title) = page(fill: cover-color, background: frame, margin: 28mm, columns: 1, header: none, footer: none, {
  set align(center)
  set text(font: display-font, fill: on-dark, hyphenate: false)
  set par(justify: false, leading: 0.4em)
  v(2fr)
  emblem(30mm)
  v(16mm)
  text(if title.clusters().len() > 50 { 26pt } else { 44pt }, tracking: 0.02em, par(smallcaps(title)))
  v(7mm)
  line(length: 36mm, stroke: 0.8pt + gilt)
  v(7mm)
  text(16pt, par(settings.config.authors.join(" · ", default: "")))
  v(3fr)
  if settings.gm { text(13pt, fill: gilt, emph(settings.words.label.gm_edition)) }
})
