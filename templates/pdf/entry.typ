// The parts of an entry, which the book and the cards each put in their own order.

#import "/pdf/style.typ": *
#import "/pdf/prose.typ": picture, prose, small-title

#let (secret: secret-word, gm_notes: gm-word, credit: credit-word) = settings.words.label
#let see-also = settings.words.print.see_also

#let color-of(entry) = kind-colors.at(entry.kind, default: accent)

#let kind-of(entry) = if entry.secret { secret-word + " · " + entry.kind_name } else { entry.kind_name }

// A name and its kind, in white on the kind's color.
#let nameplate(name, kind, color, ..options) = block(
  sticky: true, breakable: false, width: 100%, fill: color, inset: (x: 0.7em, y: 0.62em), ..options,
  {
    set par(justify: false, leading: 0.4em)
    set text(font: display-font, fill: on-dark, hyphenate: false)
    grid(
      columns: (1fr, if kind.len() < 16 { auto } else { 28% }),
      column-gutter: 0.6em,
      align: (start + horizon, end + horizon),
      text(1.3em, weight: "bold", name),
      text(0.86em, tracking: 0.03em, smallcaps(kind)),
    )
  },
)

#let portrait(entry, tallest) = if entry.portrait != none {
  block(breakable: false, width: 100%, {
    picture(entry.portrait, tallest)
    if entry.credit != none {
      block(above: 0.45em, width: 100%, align(center, text(0.75em, fill: faint, emph(credit-word + ": " + entry.credit))))
    }
  })
}

// About how many letters' worth of a column `node` takes. What is hard to judge counts as a lot.
#let bulk(node) = {
  if type(node) == str { node.len() }
  else if type(node) == array { node.map(bulk).sum(default: 0) }
  else if node.type in ("paragraph", "heading") { 30 + bulk(node.body) }
  else if node.type == "table" { 60 * node.rows.len() + bulk(node.rows) }
  else if node.type in ("list", "listing", "image") { 1000 }
  else if node.type == "break" { 50 }
  else { 2 + bulk(node.at("body", default: node.at("text", default: ""))) }
}

// Only what is brief is kept with what follows, since typst leaves columns empty for anything longer.
#let is-brief(nodes) = bulk(nodes) < 900

// The block's first boxes of scores stay with its name, and with each other.
#let stats(entry, look) = {
  set par(justify: false, leading: 0.46em, spacing: 0.62em)
  let look = look + (stats: true)
  let head = entry.stats.slice(0, calc.min(7, entry.stats.len()))
  while not is-brief(head) { let _ = head.pop() }
  for node in head {
    if node.type == "heading" { prose((node,), look) } else { block(sticky: true, width: 100%, prose((node,), look)) }
  }
  prose(entry.stats.slice(head.len()), look)
}

#let divider(color) = block(sticky: true, spacing: 0.7em, line(length: 100%, stroke: 0.5pt + color.lighten(35%)))

#let small-print(nodes, look) = if nodes != () {
  set text(0.88em, fill: faint)
  set par(justify: false, leading: 0.44em, spacing: 0.58em)
  block(width: 100%, above: 0.9em, stroke: (top: 0.4pt + look.color.lighten(60%)), inset: (top: 0.6em), prose(nodes, look))
}

#let gm-notes(entry, look) = if entry.gm_notes != () {
  block(width: 100%, inset: 0.7em, fill: secret-color.lighten(94%), stroke: (left: 2pt + secret-color), {
    block(sticky: true, below: 0.55em, small-title(gm-word, secret-color))
    prose(entry.gm_notes, look + (color: secret-color))
  })
}

// typst is slow on a paragraph of thousands of links, so each has at most 200.
#let elsewhere(entry, look) = for (number, links) in entry.elsewhere.chunks(200).enumerate() {
  par[#if number == 0 [#strong(see-also + ":") ]#prose(links.intersperse(", "), look)]
}
