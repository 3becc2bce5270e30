// Sets a tree of prose. Its text arrives as strings, which typst never reads as markup.

#import "/pdf/style.typ": *

#let page-word = settings.words.label.page
#let alignments = (start: start, center: center, end: end)

// The letters are unseen, and are there for search, copying and screen readers.
#let die = box(width: 0.86em, height: 0.62em, {
  let star = ((50, 12), (60, 40), (88, 50), (60, 60), (50, 88), (40, 60), (12, 50), (40, 40))
  place(top + left, dx: 0.08em, dy: -0.05em, square(size: 0.72em, radius: 0.15em, fill: ink))
  place(top + left, dx: 0.08em, dy: -0.05em, polygon(fill: white, ..star.map(((x, y)) => (x * 0.0072em, y * 0.0072em))))
  place(bottom + left, text(size: 0.36em, fill: ink.transparentize(100%), "[CD]"))
})

// It is one string, since each piece of content costs time and memory in every link.
#let page-note(anchor) = context " (" + page-word + "\u{a0}" + str(counter(page).at(label(anchor)).first()) + ")"

// At most `tallest` high, and no wider than the column.
#let picture(node, tallest) = layout(room => {
  let width = calc.min(room.width, tallest.to-absolute() * node.shape)
  align(center, image(node.path, alt: node.alt, width: width, height: width / node.shape))
})

#let small-title(words, color) = text(
  font: display-font, weight: "bold", fill: color, tracking: 0.03em, smallcaps(words),
)

// About how many letters of the text fit across a column or a card.
#let line-letters = 53

// Each column gets room for its longest word, and the rest goes to those with longer text. `scale`
// shrinks the type of a table whose words alone are too wide.
#let share-out(words, lines) = {
  let needed = words.sum()
  let wants = words.zip(lines).map(((word, line)) => calc.clamp(line - word, 0, 40) + 0.5)
  let spare = calc.max(0, line-letters - needed) / wants.sum()
  (widths: words.zip(wants).map(((word, want)) => (word + want * spare) * 1fr), scale: calc.min(1, line-letters / needed))
}

// A table of one row of values, as a row of boxes. They are alike unless a word needs a wider one.
#let scores(columns, (names, values), color) = {
  let words = columns.map(column => calc.max(0.76 * column.head_word, 1.15 * column.word, 5) + 0.6)
  let (widths, scale) = share-out(words, words)
  let is-roomy = calc.max(..words) * words.len() <= line-letters
  block(breakable: false, above: 0.55em, below: 0.55em, grid(
    columns: if is-roomy { (1fr,) * words.len() } else { widths },
    column-gutter: 0.8pt,
    align: center + horizon,
    inset: (y: 0.33em),
    fill: (x, y) => if y == 0 { color.lighten(80%) } else { white },
    ..names.map(name => text(0.76em * scale, weight: "semibold", fill: color.darken(25%), name)),
    ..values.map(value => text(1.1em * scale, weight: "bold", value)),
  ))
}

#let ruled-table(columns, rows, color) = block(above: 0.7em, below: 0.8em, width: 100%, {
  let words = columns.map(column => calc.max(0.85 * column.head_word, 0.9 * column.word) + 1.2)
  let (widths, scale) = share-out(words, columns.map(column => column.line))
  set text(0.9em * scale)
  set par(justify: false)
  table(
    columns: widths,
    align: (x, y) => alignments.at(columns.at(x).align) + if y == 0 { bottom } else { top },
    inset: (x: 0.25em, y: 0.36em),
    stroke: (x, y) => (bottom: if y == 0 { 0.6pt + color } else { 0.3pt + hairline }),
    table.header(..rows.first().map(cell => text(0.9em, weight: "bold", fill: color, cell))),
    ..rows.slice(1).flatten(),
  )
})

#let subheading(level, words, color) = block(
  sticky: true, width: 100%, above: 1.05em, below: 0.55em,
  ..if level <= 2 { (stroke: (bottom: 0.5pt + color.lighten(35%)), inset: (bottom: 0.28em)) },
  {
    set par(justify: false)
    if level <= 2 { text(1.05em, small-title(words, color)) } else { text(weight: "bold", fill: color, words) }
  },
)

#let block-types = ("paragraph", "list", "table", "heading", "quote", "listing", "rule", "image", "split")

// A picture counts, even inside a link or emphasis.
#let is-block(node) = type(node) != str and (node.type in block-types or node.at("body", default: ()).any(is-block))

// An item's nodes, with its first paragraph opened up.
#let unwrapped(item) = {
  let first = item.at(0, default: "")
  if type(first) == dictionary and first.type == "paragraph" { first.body + item.slice(1) } else { item }
}

// Whether a list opens with a name in bold. In a stat block, such names take the place of bullets.
#let is-named(list) = {
  let first = unwrapped(list.items.first()).at(0, default: "")
  list.start == none and type(first) == dictionary and first.type == "strong"
}

// `look` has the `color` of headings and rules, the `tallest` that a picture may be, whether this is
// a stat block (`stats`), and whether references have `pages` to point to.
#let prose(nodes, look) = for node in nodes {
  if type(node) == str { node; continue }
  let kind = node.type
  let body = if "body" in node { [#prose(node.body, look)] }
  if kind == "strong" { strong(body) }
  else if kind == "paragraph" {
    // In a stat block, a line that is all bold heads what follows.
    let is-label = look.stats and node.body.len() == 1 and type(node.body.first()) != str and node.body.first().type == "strong"
    if is-label { block(sticky: true, body) } else { parbreak(); body; parbreak() }
  }
  else if kind == "die" { sym.wj; die }
  else if kind == "emphasis" { emph(body) }
  else if kind == "heading" { subheading(node.level, body, look.color) }
  else if kind == "list" and look.stats and is-named(node) {
    for item in node.items.map(unwrapped) {
      let end = item.position(is-block)
      par(hanging-indent: 0.9em, prose(if end == none { item } else { item.slice(0, end) }, look))
      if end != none { pad(left: 0.9em, prose(item.slice(end), look + (stats: false))) }
    }
  } else if kind == "list" {
    let items = for item in node.items { ([#prose(item, look)],) }
    if node.start != none { enum(start: node.start, ..items) }
    else { list(..items) }
  } else if kind == "table" {
    let rows = for row in node.rows { (for cell in row { ([#prose(cell, look)],) },) }
    if look.stats and rows.len() == 2 and node.columns.all(column => column.align == "center") {
      scores(node.columns, rows, look.color)
    } else {
      ruled-table(node.columns, rows, look.color)
    }
  } else if kind == "reference" {
    if look.pages {
      link(label(node.anchor), {
        text(fill: accent, body)
        text(0.86em, weight: "regular", fill: faint, page-note(node.anchor))
      })
    } else { emph(body) }
  }
  else if kind == "link" { link(node.url, text(fill: accent, body)) }
  else if kind == "quote" {
    block(width: 100%, stroke: (left: 1.5pt + gilt), inset: (left: 0.8em, y: 0.25em), emph(body))
  }
  else if kind == "image" { picture(node, look.tallest) }
  else if kind == "strike" { strike(body) }
  else if kind == "code" { raw(node.text) }
  else if kind == "listing" { raw(node.text, block: true) }
  else if kind == "break" { linebreak() }
  else if kind == "split" { parbreak(); context v(par.leading, weak: true) }
  else if kind == "rule" { align(center, line(length: 30%, stroke: 0.5pt + hairline)) }
}

// What the book and the cards both start from.
#let typography(size, body) = {
  let config = settings.config
  set document(title: config.title, author: config.authors)
  set text(font: text-font, size: size, fill: ink, lang: settings.lang, region: settings.region)
  set par(leading: 0.56em, spacing: 0.8em)
  set list(marker: text(fill: faint, "•"), body-indent: 0.45em)
  show raw: set text(font: code-font)
  body
}
