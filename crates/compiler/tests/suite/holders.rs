//! Things that share a name are kept apart, and a thing that rulesets share has all its holders.

use bestiary_compiler::Format;
use bestiary_core::Audience;

use crate::project::{Output, Project, theme, words_of};

const SCORES: &str = "traits = 'T'
attributes = { agility = 8, brawn = 10, coordination = 9, insight = 8, reason = 7, will = 9 }
skills = { fight = 2, know = 0, move = 2, operate = 1, survive = 3, talk = 1 }
abilities = 'Night Vision'
attacks = ['Knife', 'Pistol']";

fn npc(name: &str, kind: &str, ruleset: &str) -> String {
    format!("name = '{name}'\nkind = '{kind}'\nruleset = '{ruleset}'\n{SCORES}")
}

fn ruleset(extends: &str, body: &str) -> String {
    format!("name = 'House'\nkind = 'ruleset'\nextends = '{extends}'\n{body}")
}

fn crew(name: &str, crew_type: &str, upgrade: &str) -> String {
    format!(
        "name = '{name}'\nkind = 'crew'\nruleset = 'gangs'\ntype = '{crew_type}'\nlevel = 1
        favored_job = 'Tea'\nupgrades = '{upgrade}'\nmembers = {{ name = 'M', abilities = 'Knack' }}"
    )
}

/// The ids of the entries that a reference page lists at `anchor`.
fn holders<'a>(site: &'a Output, ruleset: &str, anchor: &str) -> Vec<&'a str> {
    let page = site.text(&format!("rulesets/{ruleset}.html"));
    let (_, rest) = page.split_once(&format!(" id=\"{anchor}\"")).expect(anchor);
    let thing = rest.split(" id=\"").next().unwrap();
    thing.split("entries/").skip(1).map(|link| link.split_once('.').unwrap().0).collect()
}

#[test]
fn each_crew_types_upgrade_has_its_own_text_and_holders() {
    let types = "upgrades = [{ name = 'Forge', text = 'Anyone.' }]
        crew_types = [
          { name = 'Ferrymen', abilities = 'Knack', upgrades = [{ name = 'Calm', text = 'On water.' }] },
          { name = 'Miners', abilities = 'Knack', upgrades = [{ name = 'Calm', text = 'In the dark.' }, { name = 'Forge', text = 'Hotter.' }] },
        ]";
    let site = Project::new()
        .entry("gangs", &ruleset("crews", types))
        .entry("a", &crew("A", "Ferrymen", "Calm"))
        .entry("b", &crew("B", "Miners", "Calm"))
        .entry("c", &crew("C", "Ferrymen", "Forge"))
        .entry("d", &crew("D", "Miners", "Forge"))
        .build(Format::Html);
    for (anchor, expected) in [
        ("upgrade-calm", &["a"][..]),
        ("upgrade-calm--miners", &["b"]),
        ("upgrade-forge", &["c"]),
        ("upgrade-forge--miners", &["d"]),
        ("ability-knack", &["a", "c"]),
        ("ability-knack--miners", &["b", "d"]),
    ] {
        assert_eq!(holders(&site, "gangs", anchor), expected, "{anchor}");
    }
    let search: String = site.pages(".js").map(|(_, script)| script).collect();
    assert!(
        search.contains(r#""Ferrymen · House","rulesets/gangs.html#upgrade-calm","On water.""#)
    );
    assert!(search.contains(r#"#upgrade-calm--miners","In the dark.""#));
}

#[test]
fn an_inherited_thing_has_the_holders_above_and_below_unless_it_was_changed() {
    let site = Project::new()
        .entry("house", &ruleset("2d20", "weapons = [{ name = 'Pistol', base = 9 }]"))
        .entry("attic", &ruleset("house", ""))
        .entry("a", &npc("A", "minor", "attic"))
        .entry("b", &npc("B", "minor", "2d20"))
        .entry("c", &npc("C", "minor", "house"))
        .build(Format::Html);
    for ruleset in ["2d20", "house", "attic"] {
        for anchor in ["weapon-knife", "ability-night-vision", "tier-minor"] {
            assert_eq!(holders(&site, ruleset, anchor), ["a", "b", "c"], "{ruleset} {anchor}");
        }
    }
    assert_eq!(holders(&site, "2d20", "weapon-pistol"), ["b"]);
    assert_eq!(holders(&site, "house", "weapon-pistol"), ["a", "c"]);
}

#[test]
fn html_and_markdown_say_the_same_of_a_ruleset() {
    let house = "abilities = [{ name = 'Thick Hide', text = 'Tough.', grants = { armor = 2 } }]";
    let project = Project::new()
        .entry("house", &ruleset("2d20", house))
        .entry("a", &npc("A", "minor", "house"));
    let (site, markdown) = (project.build(Format::Html), project.build(Format::Markdown));
    let pages = [site.text("rulesets/house.html"), &words_of(markdown.text("rulesets/house.md"))];
    for phrase in [
        "Armor + 2",
        "damage effect",
        "Interpose (1 Threat)",
        "Each Escalation option costs 1 Threat",
        "Who has it:",
    ] {
        assert!(pages.iter().all(|page| page.contains(phrase)), "{phrase}");
    }
}

#[test]
fn a_theme_changes_a_reference_page_once_for_every_format() {
    let page =
        "{% call show.section('Lore', 'lore') %}{{ show.text('Old *tales*.') }}{% endcall %}";
    let theme = theme(&[("shared/rulesets/2d20.txt", page)]).unwrap();
    let project = Project::new().entry("a", &npc("A", "minor", "2d20"));
    let build = |format| project.build_with(&theme, format, Audience::Public).unwrap();
    let (site, markdown) = (build(Format::Html), build(Format::Markdown));
    let html = site.text("rulesets/2d20.html");
    assert!(html.contains(r##"<a href="#lore">Lore</a>"##) && html.contains("Old <em>tales</em>."));
    assert!(markdown.text("rulesets/2d20.md").contains("## Lore\n\nOld *tales*.\n"));
}

#[test]
fn two_tiers_with_one_key_have_a_list_each() {
    let tier = |name| {
        ruleset("2d20", &format!("tiers.boss = {{ name = '{name}', stress = 9, harms = 4 }}"))
    };
    let project = Project::new()
        .entry("north", &tier("Jarl"))
        .entry("south", &tier("Pasha"))
        .entry("a", &npc("A", "boss", "north"))
        .entry("b", &npc("B", "boss", "south"));
    let site = project.build(Format::Html);
    for (id, other, title) in [("a", "b", "Jarl NPC"), ("b", "a", "Pasha NPC")] {
        let (_, link) = site.text(&format!("entries/{id}.html")).split_once("../kinds/").unwrap();
        let list = site.text(&format!("kinds/{}", link.split_once('"').unwrap().0));
        assert!(list.contains(&format!("<title>{title}")) && list.contains(&format!("/{id}.html")));
        assert!(!list.contains(&format!("/{other}.html")));
        assert!(project.build(Format::Markdown).text("README.md").contains(title));
    }
}
