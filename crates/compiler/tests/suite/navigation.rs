//! The reading order, and the links between pages.

use bestiary_compiler::{Format, Index};
use bestiary_core::{Audience, ProjectPath};
use pulldown_cmark::{Event, Tag};

use crate::project::{Project, parse};

fn page(name: &str, entries: &str) -> String {
    format!("name = '{name}'\nkind = 'page'\nentries = [{entries}]")
}

fn extra(name: &str) -> String {
    format!("name = '{name}'\nkind = 'incidental'\ntraits = 'Extra'\nquality = 'poor'")
}

#[test]
fn contents_then_other_pages_then_the_rest_by_kind_and_name() {
    let project = Project::new()
        .config("title = 'T'\ncontents = ['two', 'one']")
        .entry("one", &page("One", "'shared', 'b'"))
        .entry("two", &page("Two", "'inner', 'one', 'shared'"))
        .entry("inner", &page("Inner", "'shared'"))
        .entry("loose", &page("Loose", ""))
        .entry("guard", "name = 'Aa'\nkind = 'grunt'\nrating = 1\nskills = { a = 1 }");
    let project = [("shared", "S"), ("b", "B"), ("x", "zed"), ("y", "Émile"), ("z", "Fay")]
        .iter()
        .fold(project, |project, (id, name)| project.entry(id, &extra(name)));
    let compendium = project.compendium(Audience::Public);
    let index = Index::new(&compendium);
    let id = |entry_index: usize| compendium.entries[entry_index].id.as_str();
    assert_eq!(
        index.order.iter().copied().map(id).collect::<Vec<_>>(),
        ["two", "inner", "shared", "one", "b", "loose", "y", "z", "x", "guard"]
    );
    let shared = &index.related[index.entry_index("shared").unwrap()];
    assert_eq!(
        [shared.previous, shared.page, shared.next].map(|entry_index| entry_index.map(id)),
        [Some("inner"), Some("inner"), Some("one")]
    );
}

#[test]
fn an_entry_knows_what_refers_to_it() {
    let compendium = Project::full().compendium(Audience::Public);
    let index = Index::new(&compendium);
    let ids = |entry_indices: &[usize]| {
        entry_indices
            .iter()
            .map(|&entry_index| compendium.entries[entry_index].id.to_string())
            .collect::<Vec<_>>()
    };
    let minor = &index.related[index.entry_index("minor").unwrap()];
    assert_eq!(
        [&minor.variants, &minor.backlinks, &minor.encounters]
            .map(|entry_indices| ids(entry_indices)),
        [["deckhand"], ["major"], ["encounter"]]
    );
    assert_eq!(
        ids(&index.related[index.entry_index("notable").unwrap()].encounters),
        ["encounter"]
    );
}

#[test]
fn every_markdown_link_leads_somewhere_and_the_summary_lists_every_page() {
    let output = Project::full().build(Format::Markdown);
    for (path, page) in output.pages(".md") {
        for event in parse(page) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event {
                let is_published = ProjectPath::new(&format!("{path}/../{dest_url}"))
                    .is_some_and(|target| output.0.contains_key(target.as_str()));
                assert!(is_published || dest_url.starts_with("https:"), "{path}: {dest_url}");
            }
        }
        assert_eq!(
            output.text("SUMMARY.md").matches(&format!("({path})")).count(),
            usize::from(path != "SUMMARY.md"),
            "{path}"
        );
    }
}

#[test]
fn a_reference_page_cuts_a_long_list_short() {
    let project = (0..103)
        .fold(Project::new(), |project, number| project.entry(&format!("x{number}"), &extra("X")));
    let output = project.build(Format::Markdown);
    let page = output.text("rulesets/2d20.md");
    let (tiers, entries) = page.split_once("## Entries").unwrap();
    for list in [tiers, entries] {
        assert_eq!((list.matches("[X](").count(), list.contains(" and 3 more\n")), (100, true));
    }
}

#[test]
fn the_page_for_a_wrong_address_works_at_any_depth() {
    let site = Project::full().build(Format::Html);
    let mut links = site.text("404.html").split("href=\"").skip(1);
    assert!(links.all(|link| link.starts_with("https://example.com/") || link.starts_with('#')));
}
