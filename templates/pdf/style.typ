// Every font, color and measure of the book and the cards. A theme changes the look by setting these.

#let settings = json("/settings.json")

// The theme's own fonts stand in for any character that the first one lacks.
#let text-font = ("Libertinus Serif", ..settings.fonts)
#let display-font = text-font
#let code-font = ("DejaVu Sans Mono", ..settings.fonts)

#let paper = (a4: "a4", letter: "us-letter").at(settings.config.paper)
#let margin = (inside: 21mm, outside: 17mm, top: 22mm, bottom: 22mm)
#let book-text-size = 10pt

#let card-size = (width: 3.5in, height: 5in)
#let card-text-size = 7.7pt

#let ink = rgb("#211d19")
#let faint = rgb("#5c5349")
#let hairline = rgb("#cfc4b0")
#let accent = rgb("#7d2418")
#let gilt = rgb("#d2ab62")
#let cover-color = rgb("#231f20")
#let on-dark = rgb("#fbf6ec")
#let secret-color = rgb("#54206f")

// A kind that is not here, such as a ruleset's own tier, has the accent.
#let kind-colors = (
  incidental: rgb("#574e42"),
  minor: rgb("#1f5541"),
  notable: rgb("#214676"),
  major: rgb("#7d1f22"),
  grunt: rgb("#474f22"),
  squad: rgb("#1b4f5a"),
  crew: rgb("#4b3a75"),
  encounter: rgb("#743c12"),
  page: rgb("#3a332c"),
)
