// The cards. Each page here is one card, and bestiary lays them out on sheets. A `page` entry is a
// divider for the deck.

#import "/pdf/style.typ": *
#import "/pdf/entry.typ": color-of, divider, gm-notes, kind-of, nameplate, portrait, small-print, stats
#import "/pdf/prose.typ": prose, typography

#let continued = settings.words.print.continued
#let imprint = (settings.config.title, ..settings.config.authors, settings.config.license).filter(part => part != none).join(" · ")
#let gm-mark = if settings.gm { text(fill: secret-color, emph(settings.words.label.gm_edition)) }
#let (edge, header-height, footer-height) = (4.5mm, 4mm, 3.5mm)
#let room = (width: card-size.width - 2 * edge, height: card-size.height - 2 * edge - footer-height)

// As much of `words` as fits on one line.
#let one-line(words) = box(width: 1fr, height: 0.66em, outset: (y: 0.3em), clip: true, align(top, words))

// As many paragraphs as the last card has room for. They aren't worth another card.
#let reminders(nodes, look) = block(height: 1fr, width: 100%, above: 0.7em, layout(left-over => {
  for count in range(nodes.len(), 0, step: -1) {
    let shown = small-print(nodes.slice(0, count), look)
    if measure(shown, width: left-over.width).height <= left-over.height { return shown }
  }
}))

#let face(entry, look) = {
  let (color, kind) = (look.color, kind-of(entry))
  show heading: it => { set text(card-text-size, weight: "regular"); nameplate(it.body, kind, color, radius: 1mm, below: 0.8em) }
  heading(entry.name)
  stats(entry, look)
  if entry.stats != () and entry.description != () { divider(color) }
  prose(entry.description, look)
  if entry.listed != () { list(..entry.listed.map(node => prose((node,), look))) }
  gm-notes(entry, look)
  portrait(entry, card-size.height * 0.4)
  // The notes run on, to save lines.
  small-print(entry.notes.map(node => if node.type == "paragraph" { node.body } else { node }).intersperse(" · ").flatten(), look)
}

#let card(entry) = {
  let (color, name, first) = (color-of(entry), entry.name, label(entry.anchor))
  let last = label(entry.anchor + "/end")
  let look = (color: color, tallest: card-size.height * 0.6, stats: false, pages: false)
  let number(page) = page - locate(first).page() + 1
  let header = context if number(here().page()) > 1 {
    one-line(text(0.9em, fill: color)[#strong(name) · #emph(continued)])
  }
  let footer = context {
    set text(0.68em, fill: faint)
    one-line(if gm-mark == none { imprint } else [#gm-mark #imprint])
    let count = number(locate(last).page())
    if count > 1 { text(weight: "bold", fill: color)[ #number(here().page())/#count] }
  }
  let rim = rect(width: 100% - 3mm, height: 100% - 3mm, radius: 2mm, fill: color.lighten(96%), stroke: 0.7pt + color)
  let body = face(entry, look)
  page(header: header, footer: footer, background: rim, context {
    // A block that is a few lines too long for one card is set a little smaller.
    let cards = measure(body, width: room.width).height / room.height
    set text(0.9em) if 1 < cards and cards < 1.14
    // The first card has no header, and takes its room.
    v(-header-height)
    [#metadata(none)#first]
    body
    [#block(height: 0pt, spacing: 0pt)#last]
    reminders(entry.play, look)
  })
}

#show: typography.with(card-text-size)
#set page(..card-size, margin: (x: edge, top: edge + header-height, bottom: edge + footer-height), header-ascent: 2mm, footer-descent: 2.6mm)

#for entry in json("/content.json") { card(entry) }
