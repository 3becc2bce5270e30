//! What `show` prints, imported again, is the same stat block.

use bestiary_compiler::{Theme, View};
use bestiary_core::{Entry, differences};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::*;

const NAMES: [&str; 5] =
    ["Mudlark", "The Widow of Pier 9", "Guard (Night Shift)", "Zoë “Eels” O'Dare", "old man Tarr"];
const TRAITS: [&str; 5] =
    ["Sailor", "Tall, Dark and Damp", "owes everyone", "Combat", "Rank: Bosun"];
const FOCUSES: [&str; 5] = ["Knots", "Combat", "Lore (tides, moons)", "Talk", "riding or rowing"];
const EQUIPMENT: [&str; 5] =
    ["rope", "pistol, 3 Reloads", "Coat (wet)", "1,000 nails", "Map: the north channel"];
const ATTACKS: [&str; 12] = [
    r#""Unarmed Strike""#,
    r#""Assault Rifle""#,
    r#"{ name = "Spear", escalation = false }"#,
    r#"{ name = "Knife", keywords = ["Piercing 1"] }"#,
    r#"{ name = "Pistol", base = 5, range = "M", note = "Jams in the rain." }"#,
    r#"{ name = "Shotgun", escalation = true, whole_group = true, choice = "Locker (left)" }"#,
    r#"{ name = "Cosh", weapon = "Baton", choice = "Locker (left)" }"#,
    r#"{ name = "Rapier", type = "ranged", range = "C" }"#,
    r#"{ name = "“Heave!”", type = "mental", base = 0 }"#,
    r#"{ name = "Signal: Flare", type = "mental", range = "L", base = 2, keywords = ["Piercing 3", "Area"] }"#,
    r#"{ name = "Long Melee Hook", type = "melee", base = 3, keywords = ["Long Reach", "Knockdown"] }"#,
    r#""Intimidate""#,
];
const ABILITIES: [&str; 14] = [
    r#""Brutal 2""#,
    r#""Fearsome 1""#,
    r#""Courageous""#,
    r#""Extraordinary Will 2""#,
    r#""Immune to Cold and Fear""#,
    r#""Implacable 1""#,
    r#""Proficiency (locks: any sort)""#,
    r#"{ name = "Natural Armor 2", escalation = true }"#,
    r#"{ name = "Invulnerable (Specific Weakness, Staggered)", note = "Salt." }"#,
    r#"{ name = "Flight", text = "Only downwind." }"#,
    r#"{ name = "Brutal Honesty", text = "Says it all. Twice: loudly.", grants = { mental_damage = 1 } }"#,
    r#"{ name = "Why Not?", text = "Has +2 Courage when asked.", grants = { stress = 3, armor = 1 } }"#,
    r#"{ name = "Dr. Tide's Cure", text = "First this.\n\nThen that, for 2[CD].", note = "Once." }"#,
    r#"{ name = "Focus", text = "Never blinks." }"#,
];
const WEARS: [&str; 5] = [
    r#""Helmet""#,
    r#"{ name = "Tactical Vest", escalation = true }"#,
    r#"{ name = "Undercover Vest", keywords = [] }"#,
    r#"{ name = "Leather Jacket", armor = 2, note = "Lined." }"#,
    r#"{ name = "Hat and Coat (oiled)", armor = 1, keywords = ["Heavy"] }"#,
];
const SKILLS: [&str; 4] =
    [r#""Combat: Firearms" = 2"#, "Rowing = 1", r#""Lore (tides)" = 3"#, r#""knots, fancy" = 1"#];
const WEAPONS: [&str; 5] = [
    r#""Blade""#,
    r#"{ name = "CRG Rifle", damage = 5, keywords = [] }"#,
    r#"{ name = "CRG Handgun", note = "Borrowed." }"#,
    r#"{ name = "Gaff (long)", bonus = 2 }"#,
    r#"{ name = "Flare Gun", damage = 2, bonus = 1, keywords = ["Piercing 2", "Bright"] }"#,
];
/// The scores are dealt freely, so the rules of building are off. Those of arithmetic are not.
const CONFIG: &str = "title = 'T'\n[rules]\nattribute-array = 'off'\nattribute-points = 'off'\nskill-spread = 'off'\n\
    skill-points = 'off'\ntrait-count = 'off'\nfocus-count = 'off'\nability-count = 'off'\nfeature = 'off'\nskill-count = 'off'";

fn some(items: &'static [&'static str]) -> impl Strategy<Value = Vec<&'static str>> {
    subsequence(items, 0..=items.len().min(6)).prop_shuffle()
}

fn optional(line: &'static str) -> impl Strategy<Value = &'static str> {
    select(vec!["", line])
}

fn scores(names: &'static str, values: std::ops::Range<i32>) -> impl Strategy<Value = String> {
    prop::collection::vec(values, 6).prop_map(|values| {
        let pairs = names.split(' ').zip(values).map(|(name, value)| format!("{name} = {value}"));
        pairs.collect::<Vec<_>>().join(", ")
    })
}

prop_compose! {
    fn npc()(
        kind in select(&["minor", "notable", "major"][..]),
        attributes in scores("agility brawn coordination insight reason will", 3..15),
        skills in scores("fight know move operate survive talk", 0..6),
        feature in optional("feature = 'Proud, and poor'"),
        (traits, focuses, equipment) in (some(&TRAITS), some(&FOCUSES), some(&EQUIPMENT)),
        (attacks, abilities, wears) in (some(&ATTACKS), some(&ABILITIES), some(&WEARS)),
    ) -> String {
        let [attacks, abilities, wears] = [attacks, abilities, wears].map(|list| list.join(", "));
        format!(
            "kind = '{kind}'\nattributes = {{ {attributes} }}\nskills = {{ {skills} }}\n{feature}\ntraits = {traits:?}\n\
             focuses = {focuses:?}\nequipment = {equipment:?}\nattacks = [{attacks}]\nabilities = [{abilities}]\nwears = [{wears}]"
        )
    }
}

prop_compose! {
    fn unit()(
        strength in select(&["kind = 'grunt'\nrating = 1", "kind = 'grunt'\nrating = 3", "kind = 'squad'\nsize = 5"][..]),
        defense in optional("defense = 4"),
        wears in select(&["", "wears = 'Body Armor'", "wears = { name = 'Body Armor', soak = 3 }", "wears = { name = 'Barrel', soak = 0, note = 'Leaks.' }"][..]),
        (skills, weapons) in (some(&SKILLS), some(&WEAPONS)),
    ) -> String {
        format!("{strength}\n{defense}\n{wears}\nskills = {{ {} }}\nweapons = [{}]", skills.join(", "), weapons.join(", "))
    }
}

fn entry() -> impl Strategy<Value = String> {
    let incidental = select(&["poor", "talented"][..]).prop_map(|quality| {
        format!("kind = 'incidental'\nquality = '{quality}'\ntraits = ['Clerk']")
    });
    let description = optional(
        r#"description = "Smells of tar & smoke.\n\nBest met by day, with 2[CD] to spare.""#,
    );
    let keys = prop_oneof![6 => npc(), 3 => unit(), 1 => incidental];
    (select(&NAMES[..]), description, keys)
        .prop_map(|(name, description, keys)| format!("name = {name:?}\n{description}\n{keys}"))
}

fn project() -> Project {
    let mut project = Project::default();
    put(&mut project, "bestiary.toml", CONFIG);
    project
}

/// Its only entry, and what `show` prints of that.
fn shown(outcome: &Outcome, explain: bool) -> (String, Entry) {
    let compendium =
        outcome.compendium.as_ref().unwrap_or_else(|| panic!("{:?}", outcome.diagnostics));
    let [entry] = &compendium.entries[..] else { panic!("there is one entry") };
    (
        bestiary_compiler::show(compendium, &Theme::default(), entry, View::Text, explain).unwrap(),
        Entry::clone(entry),
    )
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn show_then_import(toml in entry(), explain: bool) {
        let mut written = project();
        put(&mut written, "content/entry.toml", &toml);
        let (text, entry) = shown(&check(&written), explain);
        let import = import(&text);
        prop_assert_eq!(unplaced(&import), []);
        let (text_again, entry_again) = shown(&check_in(project(), &import), explain);
        prop_assert_eq!(differences([&entry, &entry_again], &Default::default(), &str::to_owned), []);
        // What follows names the weapon that a renamed attack is, which the block itself doesn't.
        let block = |text: &str| text.split("\nIn play\n").next().map(String::from);
        prop_assert_eq!(block(&text), block(&text_again));
    }
}
