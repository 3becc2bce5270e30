//! Numbers that could be misread: those with a sign, and scores with a page number among them.

use serde_json::json;

use super::*;

fn grunt(item: &str) -> Import {
    import(&format!("Smuggler\nRating 2\n- Rowing 1\n- {item}\n"))
}

fn warden(rest: &str) -> Import {
    import(&format!(
        "Warden\nNotable NPC\nAgility Brawn Coordination Insight Reason Will\n{rest}\n"
    ))
}

fn keys(import: &Import) -> Value {
    files(import).remove(0).1
}

#[test]
fn damage_with_a_sign_is_a_bonus() {
    for (item, bonus) in [
        ("Gaff (Damage +2)", 2),
        ("Gaff (Damage: + 2)", 2),
        ("Gaff (+2 damage)", 2),
        ("Weapons: Gaff +2", 2),
        ("Gaff (Damage -1)", -1),
        ("Gaff (−1 Damage)", -1),
        ("Gaff (–1)", -1),
    ] {
        let weapons = json!([{ "name": "Gaff", "bonus": bonus }]);
        assert_eq!(keys(&grunt(item))["weapons"], weapons, "{item}");
    }
    for item in ["Blade (Damage +1)", "Blade +1"] {
        assert_eq!(keys(&grunt(item))["weapons"], json!(["Blade"]), "{item}");
    }
    assert_eq!(keys(&grunt("Gaff (Damage – 2)"))["weapons"][0]["damage"], 2);
}

#[test]
fn a_plus_sign_on_what_starts_from_nothing_changes_nothing() {
    assert_eq!(keys(&grunt("Skills: Boating +2"))["skills"]["Boating"], 2);
    assert_eq!(keys(&grunt("Barrel (Soak +1)"))["wears"]["soak"], 1);
    let skills = keys(&warden("8 9 10 8 7 11\nFight Move\n+2 +3"))["skills"].clone();
    assert_eq!(skills, json!({ "fight": 2, "move": 3 }));
}

#[test]
fn a_grunts_other_signs_are_warnings() {
    for item in [
        "Defense +1",
        "Defense -1",
        "Soak +1",
        "Barrel (Soak -1)",
        "Gaff +2",
        "Gaff + 2",
        "Boating -1",
        "Gaff (Damage-1)",
        "Gaff (Damage 3+)",
    ] {
        let import = grunt(item);
        assert_eq!(unplaced(&import), [(4, item)]);
        assert_eq!(keys(&import), keys(&grunt("No weapons")), "{item}");
    }
}

#[test]
fn an_npcs_other_signs_are_warnings() {
    for (line, key) in [
        ("Armor: +2", "/armor"),
        ("Armor: -2", "/armor"),
        ("Stress 9 Courage -2", "/courage"),
        ("Fight Move\n-2 3", "/skills/fight"),
        ("• Gaff: Melee, +2 Stun", "/attacks/0/damage"),
        ("• Gaff: Melee, + 2[CD]", "/attacks/0/damage"),
        ("• Gaff: Melee, -2[CD]", "/attacks/0/damage"),
        ("Equipment: Shield (Armor +2)", "/wears"),
        ("Equipment: Shield (-2 Armor)", "/wears"),
    ] {
        let import = warden(&format!("8 9 10 8 7 11\n{line}"));
        assert_eq!(keys(&import).pointer(key), None, "{line}");
        assert!(unplaced(&import).iter().any(|(_, text)| text.contains('2')), "{line}");
    }
}

#[test]
fn a_penalty_in_an_abilitys_text_grants_nothing() {
    let text =
        "8 9 10 8 7 11\n• Gaff: Melee, 5[CD]\nTalents\n• Frail: Has -1[CD] on melee attacks.";
    assert_eq!(keys(&warden(text))["abilities"][0].get("grants"), None);
}

#[test]
fn seven_numbers_with_two_legal_readings_give_no_scores() {
    // A Notable NPC has 7, 8, 8, 9, 10 and 11, so either 11 could be the page's.
    let import = warden("8\n9\n10\n8\n11\n7\n11\nFight Move\n3 4");
    assert_eq!(keys(&import).get("attributes"), None);
    assert_eq!(keys(&import)["skills"], json!({ "fight": 3, "move": 4 }));
    let remarks = &import.entries[0].remarks;
    assert!(
        remarks.iter().any(|it| it.needs_attention() && it.text.contains("one number too many"))
    );
    assert_eq!(keys(&warden("8 9 10 8 7 11\nStress\n22\n14")).get("stress"), None);
}

#[test]
fn seven_numbers_with_one_reading_give_that() {
    let scores = json!({ "agility": 8, "brawn": 9, "coordination": 10, "insight": 8, "reason": 7, "will": 11 });
    for column in ["8 9 3 10 8 7 11", "8 9 10 14 8 7 11", "8 9 9 10 8 7 11", "8 9 10 8 41 7 11"] {
        let import = warden(&column.replace(' ', "\n"));
        assert_eq!(keys(&import)["attributes"], scores, "{column}");
        assert_eq!(unplaced(&import), []);
    }
}

#[test]
fn a_row_with_too_many_or_too_few_scores_keeps_its_block() {
    let block = |name: &str, row: &str, rest: &str| {
        format!(
            "{name}\nMinor NPC\nAgility Brawn Coordination Insight Reason Will\n{row}\n{rest}\n"
        )
    };
    let first = block("Cutter", "9 10 9 8 7 8", "Special Abilities\n• Courageous");
    for (row, warning) in [
        ("9 10 9 8 7 8 9", "one number too many"),
        ("9 10 9 8 7", "one for one"),
        ("9 10 9 8 7 8 9 9", "one for one"),
    ] {
        let rest = "• Baton: Melee, 2[CD] Knockdown, Subtle\nSpecial Abilities\n• Shove: Pushes.";
        let both = import(&format!("{first}\n{}", block("Warden", row, rest)));
        let [cutter, (_, warden)] = &files(&both)[..] else { panic!("{row}: {both:?}") };
        assert_eq!(*cutter, files(&import(&first))[0]);
        assert_eq!((warden.get("attributes"), warden.get("description")), (None, None));
        assert_eq!(warden["abilities"][0]["name"], "Shove");
        assert_eq!(warden["attacks"].as_array().unwrap().len(), 1);
        let remarks = &both.entries[1].remarks;
        assert!(remarks.iter().any(|it| it.needs_attention() && it.text.contains(warning)));
    }
}
