//! A theme's templates, words and fonts, and what they can't reach.

use bestiary_core::Audience;
use bestiary_pdf::{Error, Pdf, book};

use crate::printed::{assert_holds, pages, set_with, with_page};

fn themed(theme: &[(&str, &[u8])]) -> Result<Pdf, Error> {
    set_with(&with_page("Old."), book, Audience::Public, theme)
}

fn refusal(theme: &[(&str, &[u8])]) -> String {
    themed(theme).unwrap_err().to_string()
}

#[test]
fn a_theme_replaces_the_look_the_text_and_the_words() {
    let pdf = themed(&[
        ("pdf/cover.typ", b"#let cover(title) = page[All about #title]"),
        ("pdf/text/credits.md", b"{% include 'default/pdf/text/credits.md' %}\n\nWith thanks."),
        ("words.toml", b"print.index = 'Register'"),
    ]);
    assert_holds(
        &pages(&pdf.unwrap()).concat(),
        &["All about Tests", "Register", "Tests With thanks."],
    );
}

#[test]
fn a_mistake_is_placed_in_the_themes_own_file() {
    let error = refusal(&[("pdf/cover.typ", b"\n#let cover(title) = titel")]);
    assert!(error.starts_with("theme/pdf/cover.typ:2: unknown variable: titel"), "{error}");
    let error = refusal(&[("pdf/text/notes.md", b"\n\n{{ entyr.name }}")]);
    assert!(error.starts_with("theme/pdf/text/notes.md:3: "), "{error}");
}

#[test]
fn a_template_reaches_only_the_theme() {
    for (template, why) in [
        ("#read(\"/content/lore.toml\")", "the theme has no `content/lore.toml`"),
        ("#read(\"../../bestiary.toml\")", "escape"),
        ("#import \"@preview/cetz:0.3.0\"", "can't use packages"),
        ("#datetime.today()", "date"),
    ] {
        let error = refusal(&[("pdf/book.typ", template.as_bytes())]);
        assert!(error.starts_with("theme/pdf/book.typ:1: ") && error.contains(why), "{error}");
    }
    let pdf = themed(&[("pdf/book.typ", b"#read(\"motto.txt\")"), ("pdf/motto.txt", b"Onward")]);
    assert_eq!(pages(&pdf.unwrap()), ["Onward"]);
}

#[test]
fn a_font_that_is_not_there_is_a_warning() {
    let pdf = themed(&[("pdf/book.typ", b"#text(font: \"Runes\")[Old]")]).unwrap();
    assert_eq!(pdf.warnings, ["theme/pdf/book.typ:1: unknown font family: runes"]);
}

#[test]
fn a_character_that_no_font_has_is_named_with_its_file() {
    let error = set_with(&with_page("The sign says 港."), book, Audience::Public, &[])
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("港 (U+6E2F) in content/lore.toml") && error.contains("theme/fonts/"),
        "{error}"
    );
}

#[test]
fn a_themes_font_stands_in_for_what_the_first_lacks() {
    // One of typst's own fonts, under a name that only the theme has.
    let mut font = typst_assets::fonts()
        .find(|font| typst::text::FontInfo::new(font, 0).unwrap().family == "DejaVu Sans Mono")
        .unwrap()
        .to_vec();
    for (old, new) in
        [(&b"DejaVu"[..], &b"Harbor"[..]), (b"\0D\0e\0j\0a\0V\0u", b"\0H\0a\0r\0b\0o\0r")]
    {
        while let Some(start) = font.windows(old.len()).position(|window| window == old) {
            font[start..][..new.len()].copy_from_slice(new);
        }
    }
    let theme = [("fonts/Harbor.TTF", font.as_slice()), ("fonts/LICENSE.txt", b"Free.")];
    let pdf = set_with(&with_page("Georgian: ქ"), book, Audience::Public, &theme).unwrap();
    assert!(String::from_utf8_lossy(&pdf.bytes).contains("+HarborSansMono"));
    assert_holds(&pages(&pdf).concat(), &["ქ"]);
}

#[test]
fn a_font_that_cannot_be_read_is_refused() {
    let error = refusal(&[("fonts/web.woff2", b"wOF2")]);
    assert!(
        error.starts_with("theme/fonts/web.woff2: this is not a TrueType or OpenType font"),
        "{error}"
    );
}
