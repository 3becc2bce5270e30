//! A project's own templates and words.

use bestiary_compiler::{Error, Format};
use bestiary_core::Audience;

use crate::project::{Output, Project, theme, words_of};

fn themed(path: &str, text: &str) -> Result<Output, Error> {
    Project::full().build_with(&theme(&[(path, text)])?, Format::Markdown, Audience::Public)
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

/// Builds the Markdown with `page` as each entry's template, and `part` as `markdown/part.md`.
fn sharing(page: &str, part: &str) -> Result<Output, Error> {
    let theme = theme(&[("markdown/entry.md", page), ("markdown/part.md", part)])?;
    Project::full().build_with(&theme, Format::Markdown, Audience::Public)
}

#[test]
fn a_shared_fragment_sees_only_its_values_the_root_and_the_globals() {
    let page = "{{ shared('markdown/part.md', name=entry.name) }}";
    let part = "*{{ name }}* {{ root | safe }} {{ config.title }} {{ entry is defined }}";
    let output = sharing(page, part).unwrap();
    assert_eq!(output.text("entries/minor.md"), "*Porter* ../ ztBook false");
    assert_eq!(output.text("entries/major.md"), "*ztMajor* ../ ztBook false");
}

#[test]
fn values_that_print_differently_do_not_share_a_fragment() {
    let values =
        "[1, 1.0, '1', true, none, [1], {0: 1}, [], {}, [[1], 2], [[1, 2]], '*', '*' | safe]";
    let each = |call| format!("{{% for it in {values} %}}{call}\n{{% endfor %}}");
    let [shared, included] =
        ["{{ shared('markdown/part.md', it=it) }}", "{% include 'markdown/part.md' +%}"]
            .map(|call| sharing(&each(call), "{{ it }}").unwrap());
    assert_eq!(shared.text("entries/minor.md"), included.text("entries/minor.md"));
}

#[test]
fn a_mistake_with_a_shared_fragment_is_named_by_file_and_line() {
    let call = "{{ shared('markdown/part.md') }}";
    // Each fragment recurses nearly as deep as MiniJinja allows, and then shares itself.
    let recursive = "{% macro down(n) %}{% if n %}{{ down(n - 1) }}{% else %}CALL{% endif %}\
                     {% endmacro %}{{ down(80) }}"
        .replace("CALL", call);
    let mut nested = "{% set list = [1] %}".to_owned();
    nested += &"{% set list = [list] %}".repeat(70);
    nested += "{{ shared('markdown/part.md', it=list) }}";
    for (page, part, expected) in [
        (call, "\n{{ entry.name }}", "theme/markdown/part.md:2: undefined value"),
        (
            call,
            call,
            "theme/markdown/part.md:1: invalid operation: `shared` can be nested at most 3",
        ),
        ("{{ shared('markdown/gone.md') }}", "", "theme/markdown/entry.md:1: template not found"),
        ("{{ shared('markdown/part.md', it=[link]) }}", "", "not a function"),
        (call, &recursive, "nested at most 3 deep"),
        (&nested, "", "values nested at most 64 deep"),
        (
            "{% for _ in range(9999) %}{{ shared('markdown/part.md') }}{% endfor %}",
            "{% for _ in range(9999) %}{% endfor %}",
            "theme/markdown/entry.md:1: this template passed the limit",
        ),
    ] {
        let error = sharing(page, part).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_default_template_sees_what_a_theme_has_bound_around_it() {
    let entry =
        "{% with die = 'd6', shared = 1 %}{% include 'default/markdown/entry.md' %}{% endwith %}";
    let output = themed("markdown/entry.md", entry).unwrap();
    assert!(output.text("entries/minor.md").contains("Melee, 4d6"));
}

#[test]
fn a_replaced_part_sees_the_page_and_is_used_on_every_one() {
    let theme = theme(&[
        ("html/parts/attack.html", "{{ entry.id }} has {{ attack.name }}"),
        ("html/parts/names.html", "{{ list.links | length }} names"),
    ]);
    let site =
        with_a_long_list_of_names().build_with(&theme.unwrap(), Format::Html, Audience::Public);
    let site = site.unwrap();
    assert!(site.text("entries/minor.html").contains("minor has Baton"));
    assert!(site.text("related/minor.variants.html").contains("21 names"));
}

/// The Porter has twenty variants besides the Deckhand.
fn with_a_long_list_of_names() -> Project {
    (0..20).fold(Project::full(), |project, number| {
        project.entry(&format!("porter-{number}"), "name = 'Another'\nextends = 'minor'")
    })
}
