//! Whatever a name holds, it stays text.

use bestiary_compiler::{Format, View};
use pulldown_cmark::{Event, Tag};

use crate::project::{Project, full_sources, markers, parse, words_of};

const MARKUP: &str =
    r#" <script>"'</script> *a* `b` [c](evil) [[d]] | \# &amp; {{#include e}} {% f %} %%"#;

/// The full project, with `suffix` (as TOML spells it) after every plain text.
fn ending_with(suffix: &str) -> Project {
    let is_word = |c: char| c.is_alphanumeric();
    Project::full_with(|toml| {
        let words = toml.split_inclusive(|c| !is_word(c));
        words
            .map(|word| {
                if word.starts_with("zt") && word.ends_with('"') {
                    word.replace('"', &format!("{suffix}\""))
                } else {
                    word.into()
                }
            })
            .collect()
    })
}

pub fn hostile() -> Project {
    ending_with(&MARKUP.replace('\\', r"\\").replace('"', "\\\""))
}

#[test]
fn in_markdown() {
    let output = hostile().build(Format::Markdown);
    for (path, page) in output.pages(".md") {
        for event in parse(page) {
            assert!(!matches!(event, Event::Html(_) | Event::InlineHtml(_)), "{path}: {event:?}");
            assert!(
                !matches!(&event, Event::Start(Tag::Link { dest_url, .. }) if dest_url.contains("evil")),
                "{path}"
            );
        }
        assert!(!page.contains("{{#"), "{path}");
        let words = words_of(page);
        for marker in full_sources().flat_map(|(_, toml)| markers(toml, "zt")) {
            assert!(
                !words.contains(&format!("{marker} "))
                    || words.contains(&format!("{marker}{MARKUP}")),
                "{path}: {marker}"
            );
        }
        assert_eq!(words.matches("<script>").count(), words.matches(MARKUP).count(), "{path}");
    }
    let book: toml::Table = output.text("book.toml").parse().unwrap();
    assert_eq!(book["book"]["title"].as_str().unwrap(), format!("ztBook{MARKUP}"));
}

#[test]
fn in_html() {
    let output = hostile().build(Format::Html);
    assert!(
        output
            .text("entries/major.html")
            .contains("ztMajor &lt;script&gt;&quot;&#39;&lt;/script&gt; *a*")
    );
    for (path, page) in output.pages(".html") {
        assert!(!page.contains("'</script>") && !page.contains("href=\"evil"), "{path}");
    }
}

#[test]
fn in_text() {
    assert!(hostile().show("major", View::Text, true).starts_with(&format!("ztMajor{MARKUP}\n")));
}

#[test]
fn on_a_terminal() {
    let project = Project::new().entry("a", "name = 'A'\nkind = 'incidental'\nquality = 'poor'\ntraits = [\"x\\u009b2J\\u202e\"]\ndescription = \"\\u001b[2J `\\u001b` &#27;\\n\\n```\\n\\u001b\\n```\"");
    for view in [View::Text, View::Markdown, View::Json] {
        assert!(
            !project.show("a", view, true).contains(['\u{1b}', '\u{9b}', '\u{202e}']),
            "{view:?}"
        );
    }
}
