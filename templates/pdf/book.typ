// The book: cover, contents, chapters, the rulesets' tables, glossary, index and credits.

#import "/pdf/style.typ": *
#import "/pdf/cover.typ": cover
#import "/pdf/entry.typ": color-of, divider, elsewhere, gm-notes, is-brief, kind-of, nameplate, portrait, small-print, stats
#import "/pdf/prose.typ": prose, small-title, typography

#let book = json("/content.json")
#let words = settings.words
#let look = (color: accent, tallest: 180mm, stats: false, pages: true)
#let running-title = book.title
#let gm-mark = if settings.gm { text(fill: secret-color, emph(words.label.gm_edition)) }

#let footer(chapter) = context {
  let folio = text(weight: "bold", fill: accent, counter(page).display())
  let is-recto = calc.odd(here().page())
  let running = text(tracking: 0.05em, smallcaps(if is-recto { chapter } else { running-title }))
  set text(0.88em, fill: faint)
  set par(justify: false)
  block(width: 100%, stroke: (top: 0.4pt + hairline), inset: (top: 0.7em), {
    if is-recto [#gm-mark #h(1fr) #running #h(1em) #folio] else [#folio #h(1em) #running #h(1fr) #gm-mark]
  })
}

// Starts a page, under a title that spans its columns.
#let chapter(name, body, anchor: none, above: none, columns: 2, listed: true) = page(columns: columns, footer: footer(name), {
  place(top, scope: "parent", float: true, clearance: 7mm, block(width: 100%, {
    set par(justify: false, leading: 0.35em)
    set text(font: display-font, fill: accent, hyphenate: false)
    v(4mm)
    if above != none { block(below: 3.5mm, text(1.15em, small-title(above, faint))) }
    show heading: it => block(below: 4.5mm, text(28pt, weight: "regular", tracking: 0.02em, smallcaps(it.body)))
    [#heading(level: 1, outlined: listed, bookmarked: true, name)#if anchor != none { label(anchor) }]
    stack(spacing: 2pt, line(length: 100%, stroke: 1.4pt + accent), line(length: 100%, stroke: 0.5pt + gilt))
  }))
  body
})

// The text of a page or a ruleset.
#let running-text(entry) = {
  portrait(entry, 110mm)
  prose(entry.description, look)
  stats(entry, look)
  elsewhere(entry, look)
  gm-notes(entry, look)
  small-print(entry.notes, look)
}

#let titled(entry, show-name) = {
  show heading: it => { set text(book-text-size, weight: "regular"); show-name(it.body) }
  [#heading(level: entry.depth + 1, entry.name)#label(entry.anchor)]
}

#let section(entry) = {
  titled(entry, name => block(sticky: true, above: 2.2em, below: 0.9em, width: 100%, stroke: (bottom: 0.8pt + accent), inset: (bottom: 0.5em), {
    set par(justify: false)
    text(1.7em, font: display-font, fill: accent, hyphenate: false, smallcaps(name))
    if entry.secret { h(1fr); small-title(words.label.secret, secret-color) }
  }))
  running-text(entry)
}

#let stat-entry(entry) = {
  let (color, kind) = (color-of(entry), kind-of(entry))
  let look = look + (color: color)
  titled(entry, name => nameplate(name, kind, color, above: 1.7em, below: 0pt))
  block(width: 100%, above: 0pt, fill: color.lighten(93%), stroke: (bottom: 1pt + color), inset: 0.7em, {
    set text(0.92em)
    set par(leading: 0.5em)
    portrait(entry, 70mm)
    if entry.description != () {
      block(sticky: is-brief(entry.description), width: 100%, prose(entry.description, look))
      divider(color)
    }
    stats(entry, look)
    small-print(entry.play + entry.notes, look)
  })
  gm-notes(entry, look)
}

#let contents-line(entry) = {
  let is-chapter = entry.level == 1
  let row = link(entry.element.location(), {
    entry.element.body
    [ ]
    box(width: 1fr, if not is-chapter { line(length: 100%, stroke: (paint: faint, thickness: 0.6pt, dash: (0pt, 3.5pt), cap: "round")) })
    [ ]
    entry.page()
  })
  set par(justify: false)
  if is-chapter { block(above: 1.25em, below: 0.6em, text(1.12em, small-title(row, accent))) }
  else { block(spacing: 0.56em, inset: (left: calc.min(entry.level - 2, 4) * 1em), row) }
}

// Anchors come in reading order, and a page is named once. typst is slow on a paragraph of thousands
// of links, so each has at most 200.
#let index-line(name, anchors) = context {
  let (last, links) = (none, ())
  for anchor in anchors.map(label) {
    let number = counter(page).at(anchor).first()
    if number != last { links.push(link(anchor, str(number))) }
    last = number
  }
  let (first, ..others) = links.chunks(200).map(part => part.join(", "))
  par[#name#h(0.6em, weak: true)#first]
  for part in others { par[#h(1em)#part] }
}

#let index(terms) = {
  set text(0.92em)
  set par(justify: false, spacing: 0.55em, leading: 0.45em, hanging-indent: 1em)
  let initial = none
  for term in terms {
    if term.initial != initial {
      initial = term.initial
      block(sticky: true, above: 1.3em, below: 0.6em, text(1.35em, weight: "bold", fill: accent, initial))
    }
    let name = if term.kind_name == none { emph(term.name) } else [#term.name #text(0.86em, fill: faint, term.kind_name)]
    index-line(name, term.anchors)
  }
}

#show: typography.with(book-text-size)
#set page(paper: paper, margin: margin)
#set columns(gutter: 7mm)
#set par(justify: true)

#cover(book.title)

#set page(numbering: "i")
#chapter(words.label.contents, listed: false, {
  if book.description != () { block(below: 1.6em, emph(prose(book.description, look))) }
  show outline.entry: contents-line
  outline(title: none)
})

// Page 1 is on the right, and the numbers don't depend on how long the contents are.
#set page(numbering: "1", footer: none)
#pagebreak(to: "odd", weak: true)
#counter(page).update(1)

#for part in book.chapters {
  let articles = for entry in part.articles {
    if entry.kind == "page" { section(entry) } else { stat-entry(entry) }
  }
  if part.page != none {
    let above = if part.page.secret { words.label.secret }
    chapter(part.page.name, anchor: part.page.anchor, above: above, running-text(part.page) + articles)
  } else if part.title != none {
    chapter(part.title, articles)
  } else {
    page(columns: 2, footer: footer(book.title), articles)
  }
}

#for ruleset in book.rulesets {
  chapter(words.label.reference + ": " + ruleset.name, anchor: ruleset.anchor, text(0.93em, running-text(ruleset)))
}
#if book.glossary != () { chapter(words.print.glossary, text(0.93em, prose(book.glossary, look))) }
#if book.index != () { chapter(words.print.index, columns: 3, index(book.index)) }
#chapter(words.html.credits, { set par(justify: false); prose(book.credits, look) })
