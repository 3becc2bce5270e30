//! What a block is written as.

use bestiary_core::Project;
use bestiary_import::{Error, Topic};
use serde_json::{Value, json};

use super::*;

fn keys_in(text: &str, id: &str) -> Value {
    files(&import(text)).into_iter().find(|(own, _)| own == id).unwrap().1
}

/// The chapter with one passage changed.
#[track_caller]
fn edited(from: &str, to: &str) -> String {
    assert!(CHAPTER.contains(from));
    CHAPTER.replacen(from, to, 1)
}

fn line_of(text: &str, part: &str) -> usize {
    text.lines().position(|line| line.contains(part)).unwrap() + 1
}

#[test]
fn a_chapter_gives_its_blocks_and_a_check_finds_its_one_misprint() {
    let import = import(CHAPTER);
    let ids: Vec<_> = import.entries.iter().map(|entry| entry.id.as_str()).collect();
    assert_eq!(ids, ["reed-cutter", "dike-warden-veteran", "mire-eel", "smuggler", "eel-hunters"]);
    // The warden's Will 11 + Survive 3 is 14.
    assert_eq!(findings(&import), ["stress-mismatch"]);
    assert_eq!(unplaced(&import), []);
    let line = |part| line_of(CHAPTER, part);
    assert_eq!(
        import.passed_over,
        [1..=3, line("[Begin")..=line("[End"), line("Leaving")..=line("causeway")]
    );
}

#[test]
fn a_file_is_as_a_careful_writer_would_type_it() {
    assert_eq!(
        import(CHAPTER).entries[0].toml,
        r#"name = "Reed Cutter"
kind = "minor"
description = "Cutters work the channels from flat boats, and they know which of the tussocks will bear a person's weight – a thing worth paying for."

traits = ["Reed Cutter"]
focuses = ["Boats", "Marsh Lore"]
attributes = { agility = 9, brawn = 10, coordination = 9, insight = 8, reason = 7, will = 8 }
skills = { fight = 2, know = 1, move = 2, operate = 1, survive = 3, talk = 0 }

stress = 7
armor = 1
courage = 3

attacks = [
  { name = "Unarmed Strike", damage = 3 },
  { name = "Sickle", type = "melee", base = 2, keywords = ["Vicious 1", "Subtle"], damage = 4 },
  { name = "Punt Pole", weapon = "Baton", damage = 4 },
  { name = "Shotgun", damage = 6, escalation = true },
]
abilities = [
  "Courageous",
  { name = "Low Blow", text = "When fighting from a boat, the cutter adds +1[CD] to melee attacks against anyone who is wading." },
]
wears = [
  "Leather Jacket",
  { name = "Tactical Vest", escalation = true },
]
equipment = ["punt (flat, tarred)", "twine"]
"#
    );
}

#[test]
fn choices_helmets_and_constant_bonuses_are_recognized() {
    let warden = keys_in(CHAPTER, "dike-warden-veteran");
    assert_eq!(warden["focuses"], json!(["Law", "Earthworks", "Riding or Rowing"]));
    assert_eq!(warden["wears"], json!(["Combat Body Armor", "Helmet"]));
    assert_eq!(warden["abilities"][0]["grants"], json!({ "mental_damage": 1 }));
    assert_eq!(warden["abilities"][1]["name"], "Who Goes There?");
    let attacks = json!([
        { "name": "Spear", "damage": 6, "choice": "Armory Key" },
        { "name": "Crossbow", "damage": 6, "choice": "Armory Key" },
        { "name": "“Stand Aside!”", "weapon": "Intimidate", "damage": 6 },
    ]);
    assert_eq!(warden["attacks"], attacks);
}

#[test]
fn a_base_leaves_out_what_abilities_add() {
    // 7 - Fight 3 - Brutal 1, and 8 - Survive 4 - Fearsome 2, whose Piercing is not the attack's own.
    let attacks = json!([
        { "name": "Bite", "type": "melee", "base": 3, "keywords": ["Snare", "Vicious 2"], "damage": 7 },
        { "name": "Hiss", "type": "mental", "base": 2, "keywords": ["Drain"], "damage": 8 },
    ]);
    assert_eq!(keys_in(CHAPTER, "mire-eel")["attacks"], attacks);
}

#[test]
fn grunts_and_squads_name_the_gear_that_is_known() {
    let smuggler = json!({
        "name": "Smuggler", "kind": "grunt", "rating": 2, "defense": 3,
        "skills": { "Combat: Firearms": 2, "Boating": 1 },
        "weapons": ["CRG Handgun", { "name": "Gaff", "bonus": 2 }], "wears": "Armored Clothing", "soak": 1,
    });
    assert_eq!(keys_in(CHAPTER, "smuggler"), smuggler);
    let hunters = keys_in(CHAPTER, "eel-hunters");
    assert_eq!((&hunters["kind"], &hunters["size"]), (&json!("squad"), &json!(5)));
    assert_eq!(
        hunters["weapons"],
        json!([{ "name": "Harpoon", "damage": 4, "keywords": ["Piercing 2"] }])
    );
}

#[test]
fn misprints_are_kept_for_a_check_to_find() {
    let sound = edited("Stress: 13", "Stress: 14");
    for (from, to, rule) in [
        ("Range C, 6[CD]", "Range C, 7[CD]", "damage-mismatch"),
        // Low Blow's +1[CD] would explain this one, but the cutter has another melee attack without it.
        (
            "Unarmed Strike: Melee, 3[CD], Non-Lethal",
            "Unarmed Strike: Melee, 4[CD]\n  • Baton: Melee, 4[CD]",
            "damage-mismatch",
        ),
        ("Sickle: Melee, 4", "Sickle: Melee, 1", "damage-mismatch"),
        ("Armor: 1", "Armor: 2", "armor-mismatch"),
        ("Courage: 3", "Courage: N/A", "courage-mismatch"),
        ("Clothing (Soak 1)", "Clothing (Soak 2)", "soak-mismatch"),
        ("• Courageous", "• Couragous", "unknown-reference"),
        ("\nMinor NPC", "\nLesser NPC", "invalid-value"),
    ] {
        assert_eq!(findings(&import(&sound.replacen(from, to, 1))), [rule], "{to}");
    }
}

#[test]
fn a_bonus_to_a_stated_number_is_granted_only_if_it_was_counted() {
    let text = edited("• Courageous", "• Stolid: The cutter has +3 Courage.");
    assert_eq!(keys_in(&text, "reed-cutter")["abilities"][0]["grants"], json!({ "courage": 3 }));
    let text = text.replace("Courage: 3", "Courage: 0");
    assert_eq!(keys_in(&text, "reed-cutter")["abilities"][0].get("grants"), None);
}

#[test]
fn what_has_no_place_is_a_comment_and_a_remark() {
    for (from, to, lost) in [
        ("\nCombat", "\nSpeed: 30 feet\n\nCombat", "Speed: 30 feet"),
        ("Vicious 1, Subtle", "Vicious 1, Rusty, Subtle", "Rusty"),
        ("Armor: 1 ", "Armor: 1 Speed: 6 ", "Speed: 6"),
        ("Armor: 1 ", "Armor: 1 (when dry) ", "when dry"),
        ("\nMinor NPC", "\nMinor NPC (Human)", "Human"),
        ("(Armor 1)", "(Armor 1, Waterproof)", "Waterproof"),
        ("  • Sickle", "  • Bites if cornered\n  • Sickle", "Bites if cornered"),
        ("[Begin", "Tactics: Poles away from any fight.\n\n[Begin", "Poles away"),
        (
            "\nEquipment",
            "\n[Begin Sidebar]\nReeds burn well.\n[End Sidebar]\nEquipment",
            "Reeds burn",
        ),
        ("9 10 9 8 7 8", "9 10 9 8 7", "9 10 9 8 7"),
        ("9 10 9 8 7 8", "9 10 (+2) 9 8 7 8", "(+2)"),
        ("- Boating 1", "- Boating 1\n- Owes money everywhere", "Owes money"),
        ("- Boating 1", "- Boating 1\n- Boating 2", "Boating 2"),
    ] {
        let text = edited(from, to);
        let import = import(&text);
        let unplaced = unplaced(&import);
        let &(line, _) = unplaced.iter().find(|(_, text)| text.contains(lost)).expect(lost);
        assert_eq!(line, line_of(&text, lost));
        let mut lines = import.entries.iter().flat_map(|entry| entry.toml.lines());
        assert!(lines.any(|line| line.starts_with('#') && line.contains(lost)), "{lost}");
        assert_eq!(
            keys_in(&text, "reed-cutter")["equipment"],
            json!(["punt (flat, tarred)", "twine"])
        );
    }
}

#[test]
fn a_known_ability_keeps_its_printed_wording_as_a_comment() {
    let text = edited("• Courageous", "• Courageous: Fears nothing that floats.");
    assert_eq!(keys_in(&text, "reed-cutter")["abilities"][0], "Courageous");
    assert!(import(&text).entries[0].toml.ends_with("Courageous: Fears nothing that floats.\n"));
}

#[test]
fn numbers_without_a_name_are_reported() {
    let text = edited("Mire Eel\n\nNotable NPC", "");
    let import = import(&text);
    assert_eq!(import.entries.len(), 4);
    let missing = import.remarks.iter().filter(|remark| remark.topic == Topic::Missing);
    assert_eq!(
        missing.map(|remark| remark.line).collect::<Vec<_>>(),
        [line_of(&text, "10 11 (+1)") - 1]
    );
}

#[test]
fn columns_side_by_side_are_reported() {
    let text = "the tide comes in at dusk      and it goes out at dawn\n".repeat(3);
    assert!(import(&text).remarks[0].text.contains("two columns"));
}

#[test]
fn an_incidental_has_a_quality() {
    let text = "Ferryman\nIncidental Bystander\nTrait: Ferryman\nQuality: Proficient (Attribute 9, Skill 2)";
    let keys = json!({ "name": "Ferryman", "kind": "incidental", "traits": ["Ferryman"], "quality": "proficient", "attribute": 9, "skill": 2 });
    assert_eq!(keys_in(text, "ferryman"), keys);
}

#[test]
fn every_block_gets_an_id_of_its_own() {
    let names = ["Guard", "Guard", "Guard 2", "Con", "../Up"];
    let text = names.map(|name| format!("{name}\n\nRating 1\n- Watch 1\n\n")).concat();
    let ids: Vec<_> = import(&text).entries.iter().map(|entry| entry.id.to_string()).collect();
    assert_eq!(ids, ["guard", "guard-2", "guard-2-2", "npc", "up"]);
}

#[test]
fn printed_text_is_not_taken_for_markdown() {
    let text = edited("As long as a barge", "As long as a <b>barge</b> [[sic]] [CD](big)");
    let import = import(&text);
    assert_eq!(findings(&import), ["stress-mismatch"]);
    let description = &keys_in(&text, "mire-eel")["description"];
    assert!(description.as_str().unwrap().contains(r"\[\[sic\]\] [CD](big)"), "{description}");
}

#[test]
fn the_projects_ruleset_names_the_scores_and_adds_the_dice() {
    let mut project = Project::default();
    put(&mut project, "bestiary.toml", "title = 'T'\n[rulesets]\n2d20 = 'sea'");
    let ruleset = r#"
        name = "Sea"
        kind = "ruleset"
        extends = "2d20"
        attributes = ["Sea Legs", "Vigour"]
        skills = ["Brawl", "Bluster"]
        damage = { melee = "brawl * 2", ranged = 0, mental = "bluster" }
        tiers.old-salt = { stress = "vigour + 1", harms = 2 }
        weapons = [{ name = "Belaying Pin", type = "melee", base = 2, keywords = ["Stun"] }]
        abilities = [{ name = "Hook Hand", text = "Ouch.", grants = { melee_damage = 1 } }]"#;
    put(&mut project, "content/sea.toml", ruleset);
    let text = "Bosun\nOld Salt Adversary\nSea Legs Vigor\n9 8\nBrawlBluster\n2 1\nStress: 9\n\
                Belaying Pin: Melee, 7[CD] Stun\nHook: Melee, 6[CD]\nTalents\nHook Hand";
    let import = bestiary_import::import(text.as_bytes(), &mut project).unwrap();
    let bosun = &files(&import)[0].1;
    assert_eq!(bosun["attributes"], json!({ "sea legs": 9, "vigour": 8 }));
    assert_eq!(
        bosun["attacks"][1],
        json!({ "name": "Hook", "type": "melee", "base": 1, "damage": 6 })
    );
    assert_eq!(project.files().count(), 1);
    let diagnostics = check_in(project, &import).diagnostics;
    assert!(diagnostics.is_empty(), "{diagnostics:?}");
}

#[test]
fn text_that_is_not_unicode_and_a_broken_ruleset_are_refused() {
    let mut project = Project::default();
    let mut error = |bytes: &[u8], config| {
        put(&mut project, "bestiary.toml", config);
        bestiary_import::import(bytes, &mut project).unwrap_err()
    };
    assert_eq!(error(b"Guard\nCaf\xe9", "title = 'T'"), Error::NotText { line: 2 });
    assert_eq!(
        error(CHAPTER.as_bytes(), "title = 'T'\n[rulesets]\n2d20 = 'lost'"),
        Error::BadRuleset
    );
}

#[test]
fn the_manuals_example_is_true() {
    let page = include_str!("../../../../book/src/importing.md");
    let fenced = |language| page.split_once(language).unwrap().1.split_once("```").unwrap().0;
    assert_eq!(import(fenced("```text\n")).entries[0].toml, fenced("```toml\n"));
}
