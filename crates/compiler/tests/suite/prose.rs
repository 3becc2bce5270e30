//! A writer's Markdown, as each output renders it.

use bestiary_compiler::{Format, Theme};
use bestiary_core::{Audience, ProjectPath};

use crate::project::{Project, parse};

/// `markdown` through the `prose` filter, with headings moved down by `shift`.
fn rendered(markdown: &str, format: Format, shift: usize) -> String {
    let (template, page) = match format {
        Format::Html => ("html/entry.html", "entries/a.html"),
        Format::Obsidian => ("obsidian/entry.md", "entries/a.md"),
        _ => ("markdown/entry.md", "entries/a.md"),
    };
    let theme = Theme::new(vec![(
        ProjectPath::new(template).unwrap(),
        format!("{{{{ entry.description | prose({shift}) }}}}").into(),
    )])
    .unwrap();
    let project = Project::new().entry(
        "a",
        &format!("name = 'Ann'\nkind = 'page'\ndescription = {}", toml::Value::from(markdown)),
    );
    project.build_with(&theme, format, Audience::Public).unwrap().text(page).to_owned()
}

fn html_of(markdown: &str) -> String {
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, parse(markdown));
    html
}

#[test]
fn rewritten_markdown_means_the_same() {
    for markdown in [
        "One *two* **three** ~~four~~ `fi`ve ``s`x`` and ***seven***!\n\nNext  \nline",
        "# Head\n\nText\n\n***\n\n## Under",
        "- a\n  - b\n  - c\n- d\n\nAfter",
        "3. a\n\n   more\n\n4. b",
        "- a\n\n1. b",
        "> quote\n>\n> - item\n>\n> > inner\n\nAfter",
        "- ```\n  code\n\n  more\n  ```\n- b",
        "````toml\n```\nx\n````",
        "| a | b |\n|:--|--:|\n| `c\\|d` | e\\|f |\n\nAfter",
        "[a *b*](https://example.com/a?b=1&c=2 \"A \\\"title\\\"\") wow\\![c](d.html)",
        "1\\. no list, \\*no emphasis\\*, \\<b> &amp;amp;",
    ] {
        assert_eq!(
            html_of(&rendered(markdown, Format::Markdown, 0)),
            html_of(markdown),
            "{markdown:?}"
        );
    }
}

#[test]
fn dice_links_and_headings() {
    let markdown = "# Head\n\n3[CD](Stun) for [[a]] or [[a|her]]";
    assert_eq!(
        rendered(markdown, Format::Markdown, 1),
        "## Head\n\n3[CD]\\(Stun) for [Ann](../entries/a.md) or [her](../entries/a.md)"
    );
    assert_eq!(
        rendered(markdown, Format::Obsidian, 1),
        "## Head\n\n3\\[CD\\](Stun) for [[entries/a|Ann]] or [[entries/a|her]]"
    );
    let html = rendered(markdown, Format::Html, 1);
    assert!(
        html.starts_with("<h2>Head</h2>")
            && html.contains("[CD]</abbr>(Stun)")
            && html.contains(r#"href="../entries/a.html">Ann</a>"#),
        "{html}"
    );
}

#[test]
fn nothing_in_it_runs() {
    let markdown = "<script>x</script>\n\n<b onclick=y> [z](javascript:z) {{#include a}} `{{#include b}}`\n\n```dataviewjs\n{{#include c}}\n\n<i>\n```\n\n```dataviewjs\nunclosed";
    for format in [Format::Html, Format::Markdown, Format::Obsidian] {
        let page = rendered(markdown, format, 1);
        let html = if format == Format::Html {
            page.clone()
        } else {
            html_of(&format!("{page}\n\n# After"))
        };
        assert!(
            ["<script", "<b", "<i", "javascript:"].iter().all(|danger| !html.contains(danger)),
            "{html}"
        );
        assert_eq!(
            html.matches("{{#include").count() + html.matches("&#123;&#123;#include").count(),
            3,
            "{html}"
        );
        assert!(
            format == Format::Html || (!page.contains("{{#") && html.ends_with("<h1>After</h1>\n")),
            "{page}"
        );
        assert!(format != Format::Obsidian || !page.contains("dataviewjs"));
    }
}

#[test]
fn deep_nesting_does_not_multiply_the_output() {
    let markdown = format!("{}{}end", "> ".repeat(2000), "a\\\n".repeat(2000));
    assert!(rendered(&markdown, Format::Markdown, 1).len() < 100 * 2000);
}
