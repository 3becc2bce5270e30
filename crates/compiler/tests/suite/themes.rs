//! A project's own templates and words.

use bestiary_compiler::{Error, Format, Theme};
use bestiary_core::{Audience, ProjectPath};

use crate::project::{Output, Project};

fn themed(path: &str, text: &str) -> Result<Output, Error> {
    let theme = Theme::new(vec![(ProjectPath::new(path).unwrap(), text.into())])?;
    Project::full().build_with(&theme, Format::Markdown, Audience::Public)
}

#[test]
fn an_override_extends_the_template_that_it_replaces() {
    let output = themed("markdown/entry.md", "{% extends 'default/markdown/entry.md' %}{% block lead %}Hello, {{ entry.name }}{{ none }}.\n{% endblock %}").unwrap();
    let page = output.text("entries/minor.md");
    assert!(page.contains("Hello, Porter.") && page.contains("## Combat"));
}

#[test]
fn words_change_key_by_key() {
    let output = themed("words.toml", "\u{feff}label.stress = 'Tension'\nnpc.reinforcement = 'Renfort : {threat}.'\ncustom.mine = 'x'").unwrap();
    let page = output.text("entries/minor.md");
    assert!(page.contains("| Tension | Harms |") && page.contains("Renfort : 1."));
}

#[test]
fn static_files_are_copied() {
    assert_eq!(
        themed("markdown/static/notes/a.txt", "{{ as it is }}").unwrap().text("notes/a.txt"),
        "{{ as it is }}"
    );
}

#[test]
fn a_mistake_is_named_by_file_and_line() {
    for (path, text, expected) in [
        (
            "markdown/parts/about.md",
            "fine\n{{ about.nmae }}",
            "theme/markdown/parts/about.md:2: undefined value",
        ),
        ("markdown/entry.md", "\n\n{% if %}", "theme/markdown/entry.md:3: syntax error"),
        (
            "markdown/entry.md",
            "{% include '../../bestiary.toml' %}",
            "theme/markdown/entry.md:1: template not found",
        ),
        (
            "markdown/README.md",
            "{% for a in range(99999) %}{% for b in range(99999) %}{{ 'x' * 99999 }}{% endfor %}{% endfor %}",
            "theme/markdown/README.md:1: this template passed the limit",
        ),
        (
            "words.toml",
            "[label]\nstres = 'x'",
            "theme/words.toml:2: this table has no word called `stres`; did you mean `stress`?",
        ),
        ("words.toml", "\nlabel.stress = 3", "theme/words.toml:2: `stress` must be text"),
        ("words.toml", "\n\n[label", "theme/words.toml:3: "),
        (
            "words.toml",
            "\nnpc.reinforcement = '{menace}'",
            "theme/words.toml:2: `reinforcement` has no {menace}",
        ),
    ] {
        let error = themed(path, text).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}
