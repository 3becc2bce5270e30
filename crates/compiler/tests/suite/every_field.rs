//! Every output shows every field, the same on any number of threads.

use bestiary_compiler::{Format, View};
use bestiary_core::{Audience, Words, differences};

use crate::project::{Project, full_sources, markers, png, words_of};

fn assert_shows(page: &str, id: &str, toml: &str, output: &str) {
    let missing: Vec<_> = markers(toml, "zt")
        .chain(markers(toml, "zp"))
        .filter(|marker| !markers(page, "z").any(|found| found == *marker))
        .collect();
    assert!(missing.is_empty(), "{id} as {output} lacks {missing:?}");
}

fn published() -> impl Iterator<Item = (&'static str, &'static str)> {
    full_sources().filter(|(id, _)| !["traitor", "unfinished"].contains(id))
}

fn is_ruleset(toml: &str) -> bool {
    toml.contains("kind = \"ruleset\"")
}

#[test]
fn on_each_page() {
    let project = Project::full();
    for (format, extension) in
        [(Format::Html, "html"), (Format::Markdown, "md"), (Format::Obsidian, "md")]
    {
        let output = project.build(format);
        for (id, toml) in published() {
            let folder = if is_ruleset(toml) { "rulesets" } else { "entries" };
            assert_shows(
                output.text(&format!("{folder}/{id}.{extension}")),
                id,
                toml,
                format.name(),
            );
        }
    }
}

#[test]
fn in_each_view() {
    let project = Project::full();
    for (id, toml) in published().filter(|(_, toml)| !is_ruleset(toml)) {
        for view in [View::Text, View::Markdown, View::Json] {
            // JSON lists a page's entries by id.
            let toml = if view == View::Json && id == "chapter" {
                toml.split_once('\n').unwrap().1
            } else {
                toml
            };
            assert_shows(&project.show(id, view, true), id, toml, &format!("{view:?}"));
        }
    }
}

#[test]
fn a_change_to_any_text_of_a_stat_block_is_a_difference() {
    let before = Project::full().compendium(Audience::Gm);
    let (mut compared, mut unnoticed) = (0, Vec::new());
    for (id, toml) in published().filter(|(_, toml)| !is_ruleset(toml)) {
        let old = before.entry(id).unwrap();
        let block = serde_json::to_string(&old.block).unwrap();
        let is_in_block = |marker: &&str| markers(&block, "z").any(|found| found == *marker);
        for marker in markers(toml, "zt").chain(markers(toml, "zp")).filter(is_in_block) {
            let changed = Project::full_with(|text| text.replace(marker, &format!("{marker}x")));
            let after = changed.compendium(Audience::Gm);
            let new = after.entry(id).unwrap();
            let found = differences([old, new], &Words::default(), &str::to_owned);
            unnoticed.extend(found.is_empty().then_some(marker));
            compared += 1;
        }
    }
    assert!(compared > 30, "only {compared} texts were changed");
    // The crew's own term for its Favored Job is a row's label, and rows are matched by key.
    assert_eq!(unnoticed, ["ztTerm"]);
}

#[test]
fn an_incidentals_reminders_are_the_same_in_html_and_markdown() {
    let project = Project::full();
    let between = |format, path, start: &str, end: &str| {
        let page = project.build(format).text(path).to_owned();
        page.split_once(start).unwrap().1.split(end).next().unwrap().to_owned()
    };
    let html = between(Format::Html, "entries/incidental.html", "In play</h2>", "</ul>");
    let markdown = between(Format::Markdown, "entries/incidental.md", "## In play\n\n", "\n\n");
    let in_html = html.split("<li>").skip(1).map(words_of).collect::<Vec<_>>();
    assert_eq!(in_html, markdown.lines().map(words_of).collect::<Vec<_>>());
    assert!(markdown.contains("One hit of 5 or more damage is a Wound"), "{markdown}");
}

#[test]
fn zeros_and_not_applicable() {
    let markdown = Project::full().build(Format::Markdown);
    let page = |id: &str| markdown.text(&format!("entries/{id}.md"));
    // Stress is Will 12 + Survive 2, and Mindless makes Courage N/A.
    assert!(page("major").contains("| 14 | 3 | 2 | N/A |"));
    assert!(page("major").contains("| 9 | 8 (+2) | 10 | 10 | 10 | 12 |"));
    assert!(page("major").contains("| 3 | 4 | 0 | 2 | 2 | 5 |"));
    assert!(
        page("incidental").contains("| Poor | 7 | 0 |")
            && page("incidental").contains("| 0 | 1 | 0 | 0 |")
    );
    assert!(page("squad").contains("| 3 | 1 | 0 |"));
    assert!(page("crew").contains("| 8 | 20 | 0 | +4 | +0 | -1 |"));
    assert!(page("bare-crew").contains("| 20 | not given | not given |"));
}

#[test]
fn what_a_game_master_needs() {
    let markdown = Project::full().build(Format::Markdown);
    let expected: [(&str, &[&str]); 8] = [
        (
            "entries/major",
            &[
                "Target 13 (Coordination + Fight)",
                "One hit of 7 or more",
                "1[CD] of Cover",
                "no Reactions",
                "Once a round, 3 Threat",
                "gains 3 Threat",
                "never bought",
            ],
        ),
        (
            "entries/minor",
            &["+4[CD]", "Interpose (1 Threat)", "Disperse (2 Threat)", "costs 1 Threat"],
        ),
        ("entries/incidental", &["always has a Focus"]),
        ("entries/deckhand", &["Variant of Porter", "Brawn: 10 → 9", "gains ztGained"]),
        (
            "entries/squad",
            &["1 Ability + 2 Skill", "1 Momentum", "2 Minor Actions", "no Reaction, Willpower"],
        ),
        (
            "entries/crew",
            &[
                "free downtime activity",
                "The next comes at level 8",
                "The next band starts at level 8",
                "the cohort is lost",
            ],
        ),
        (
            "entries/encounter",
            &[
                "Minor Adversary",
                "Notable Adversary",
                "Escalation bought: Shotgun",
                "personal pool of 2 Threat",
                "players' command",
            ],
        ),
        (
            "rulesets/2d20",
            &[
                "Supporting Characters",
                "Determination",
                "Avoid Injury",
                "Who has it: Deckhand, Porter",
            ],
        ),
    ];
    for (path, phrases) in expected {
        let page = words_of(markdown.text(&format!("{path}.md")));
        phrases.iter().for_each(|phrase| assert!(page.contains(phrase), "{path} lacks {phrase:?}"));
    }
}

#[test]
fn images_are_copied_to_where_pages_point() {
    for format in [Format::Markdown, Format::Json, Format::Obsidian] {
        let output = Project::full().build(format);
        let page = output.text(if format == Format::Json {
            "compendium.json"
        } else {
            "entries/major.md"
        });
        for picture in [png(0), png(1)] {
            let (path, _) = output.0.iter().find(|(_, bytes)| **bytes == picture).unwrap();
            assert!(page.contains(path), "{path}");
        }
    }
}

#[test]
fn the_same_bytes_on_any_number_of_threads() {
    let project = (0..70).fold(Project::full(), |project, number| {
        project.entry(&format!("twin-{number}"), "name = 'Twin'\nextends = 'minor'")
    });
    for format in Format::WITHOUT_TYPST {
        let on = |threads| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap()
                .install(|| project.build(format))
        };
        assert!(on(1) == on(5), "{format:?}");
    }
}
