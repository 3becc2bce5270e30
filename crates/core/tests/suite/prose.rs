//! Writers' Markdown stays text, and keeps its links and dice.

use bestiary_core::prose::{Piece, escape, pieces};
use proptest::prelude::*;
use pulldown_cmark::{Event, Tag, TagEnd};

use crate::seeded;

/// The words of `markdown`, with what else it holds in ⟨brackets⟩.
fn outline(markdown: &str) -> String {
    let word = |piece| match piece {
        Piece::Die => "⟨die⟩".into(),
        Piece::Link { id, label } => format!("⟨entry {id}|{}⟩", label.unwrap_or_default()),
        Piece::Markdown(Event::Text(text)) => text.into_string(),
        Piece::Markdown(Event::Code(code)) => format!("⟨code {code}⟩"),
        Piece::Markdown(Event::Start(Tag::Link { dest_url, .. })) => format!("⟨link {dest_url}⟩"),
        Piece::Markdown(Event::End(TagEnd::TableCell)) => "⟨cell⟩".into(),
        Piece::Markdown(
            Event::Start(Tag::Paragraph | Tag::Table(_) | Tag::TableHead | Tag::TableCell)
            | Event::End(_),
        ) => String::new(),
        Piece::Markdown(other) => format!("⟨{other:?}⟩"),
    };
    pieces(markdown).into_iter().map(word).collect()
}

#[test]
fn the_challenge_die_is_never_read_as_a_link() {
    assert_eq!(outline("3[CD](Stun)"), "3⟨die⟩(Stun)");
    assert_eq!(outline("[CD]: six-sided"), "⟨die⟩: six-sided");
}

#[test]
fn a_link_to_an_entry_is_slugged_and_survives_a_table() {
    assert_eq!(outline("[[Con Artist]]"), "⟨entry con-artist|⟩");
    assert_eq!(outline("| [[dog|a hound]] |\n|---|"), "⟨entry dog|a hound⟩⟨cell⟩");
}

#[test]
fn code_is_left_as_typed() {
    assert_eq!(outline("`[[dog]] [CD]`"), "⟨code [[dog]] [CD]⟩");
}

#[test]
fn raw_html_is_text() {
    for html in ["a <b>bold</b> move", "<div>block</div>"] {
        assert_eq!(outline(html), html);
    }
}

#[test]
fn only_web_mail_and_relative_links_are_kept() {
    for address in
        ["https://example.com/a", "http://example.com", "mailto:a@example.com", "../map.html#a:b"]
    {
        assert_eq!(outline(&format!("[here]({address})")), format!("⟨link {address}⟩here"));
    }
    for address in
        ["javascript:void(0)", "JaVaScRiPt:x", "java&#9;script:x", "data:text/html,x", "file:notes"]
    {
        assert_eq!(outline(&format!("[here]({address})")), "here");
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn escaped_text_reads_as_itself(text in r"([!-/:-@\[-`{-~1aé] ?|\[CD\]|\[\[a\]\]){1,8}") {
        prop_assert_eq!(outline(&escape(&text)), text.trim_end());
    }

    #[test]
    fn no_markdown_yields_html(text in r"([\[\]|()<>`!\\\n -]|\[\[|\]\]|\[CD\]|é|div|\x{fdd0}){0,24}") {
        let is_html = |piece: &Piece| matches!(piece, Piece::Markdown(Event::Html(_) | Event::InlineHtml(_)));
        prop_assert!(!pieces(&text).iter().any(is_html));
    }
}
