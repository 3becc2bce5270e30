//! A project's own templates and words.

use bestiary_compiler::{Error, Format};
use bestiary_core::Audience;

use crate::project::{Output, Project, theme, words_of};

fn themed(path: &str, text: &str) -> Result<Output, Error> {
    themed_by(&[(path, text)])
}

fn themed_by(files: &[(&str, &str)]) -> Result<Output, Error> {
    Project::full().build_with(&theme(files)?, Format::Markdown, Audience::Public)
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

#[test]
fn a_template_sees_an_entry_as_its_json() {
    let output = themed("markdown/entry.md", "{{ entry | tojson }}").unwrap();
    let parse = |text| serde_json::from_str::<serde_json::Value>(text).unwrap();
    let json = Project::full().build(Format::Json);
    for entry in parse(json.text("compendium.json"))["entries"].as_array().unwrap() {
        let page = format!("entries/{}.md", entry["id"].as_str().unwrap());
        assert_eq!(&parse(output.text(&page)), entry);
    }
}

#[test]
fn a_word_that_looks_like_a_tag_or_ends_in_a_space_is_printed_as_it_is() {
    let words = "label.combat = '{% endif %'\nlabel.stress = 'Strain '";
    let output = themed("words.toml", words).unwrap();
    let page = words_of(output.text("entries/minor.md"));
    assert!(page.contains("{% endif %"), "{page}");
    assert!(output.text("entries/minor.md").contains("| Strain  | Harms |"));
}

#[test]
fn a_part_sees_its_arguments_and_nothing_else_of_the_page() {
    let with_part = |part: &str| {
        let entry = "{{ part('markdown/mine.md', name=entry.name) }}";
        themed_by(&[("markdown/entry.md", entry), ("markdown/mine.md", part)])
    };
    let output = with_part("{{ root }} {{ name }}").unwrap();
    assert_eq!(output.text("entries/minor.md"), "../ Porter");
    assert_eq!(output.text("entries/major.md"), "../ ztMajor");
    for (part, expected) in [
        ("\n{{ entry.name }}", "theme/markdown/mine.md:2: undefined value"),
        ("{{ part('markdown/mine.md', name=name) }}", "a part can't use `part`"),
    ] {
        let error = with_part(part).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_parts_work_counts_against_its_page() {
    let entry =
        "{% for n in range(9999) %}{{ part('markdown/mine.md', n=[n, entry.id]) }}{% endfor %}";
    let part = "{% set long = 'x' * 99999999 %}";
    let error = themed_by(&[("markdown/entry.md", entry), ("markdown/mine.md", part)]).unwrap_err();
    assert!(error.to_string().contains("passed the limit on work"), "{error}");
}
