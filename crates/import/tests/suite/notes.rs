//! Game master's notes and tags. Everything secret in these texts says "hush".

use serde_json::json;

use super::*;

const GRUNT: &str = "Smuggler\nRating 2\nSells fish.\n- Boating 1\n- Gaff (+2)\n";
const NPC: &str = "Cutter\nMinor NPC\nSells reeds.\nTraits: Cutter\n\
    Agility Brawn Coordination Insight Reason Will\n9 10 9 8 7 8\nFocuses: Boats, Reeds\n\
    Stress: 7\n• Baton: Melee, 2[CD] Knockdown, Subtle\nSpecial Abilities\n• Courageous\n\
    • Low Blow: Strikes from below.\nEquipment\npunt, twine\n";

/// The keys of the only entry in `text`.
#[track_caller]
fn keys(text: &str) -> Value {
    let files = files(&import(text));
    assert_eq!(files.len(), 1, "{text}");
    files[0].1.clone()
}

fn with(block: &str, key: &str, value: Value) -> Value {
    let mut keys = keys(block);
    keys[key] = value;
    keys
}

fn warnings(import: &Import) -> usize {
    let remarks = import.entries.iter().flat_map(|entry| &entry.remarks).chain(&import.remarks);
    remarks.filter(|remark| remark.needs_attention()).count()
}

#[test]
fn every_spelling_of_the_label_is_known() {
    for label in [
        "GM Notes: ",
        "gm notes: ",
        "GM NOTE: ",
        "GM's Notes: ",
        "GM’s notes – ",
        "G.M. Notes: ",
        "GM-only: ",
        "GM: ",
        "DM Notes - ",
        "Gamemaster notes: ",
        "Game Master's Notes:\n",
        "For the GM: ",
        "Notes for the GM: ",
        "Notes (GM only): ",
        "For the GM’s eyes only: ",
        "Secret: ",
        "Dark Secret: ",
        "Secret Identity: ",
        "Secrets: ",
        "His secret: ",
        "Spoiler: ",
        "(GM only) ",
        "[Secret] ",
        "> [!secret] ",
        "**GM Notes:** ",
        "**GM Notes**: ",
        "**Secret** ",
        "***Secret.*** ",
        "_GM only:_ ",
        "GM Notes\t",
        "| Secret | ",
        "- GM Notes: ",
        "GM Notes\n",
        "\n### Secrets\n\n",
        "GM\nNotes: ",
    ] {
        for block in [GRUNT, NPC] {
            let text = format!("{block}{label}Hush money.");
            assert_eq!(keys(&text), with(block, "gm_notes", json!("Hush money.")), "{text}");
            assert_eq!(warnings(&import(&text)), 0, "{text}");
        }
    }
}

#[test]
fn a_note_between_any_two_lines_is_secret() {
    for block in [GRUNT, NPC] {
        let ends = block.match_indices('\n').map(|(end, _)| end + 1);
        for (start, end) in [0].into_iter().chain(ends).map(|place| block.split_at(place)) {
            for note in [
                "Secret: Takes hush money.\n",
                "- **GM Notes:** Takes hush money.\n",
                "\nGM Notes: Takes hush money from the\nwardens. Hush.\n\nMotive: More hush money.\n\n",
                "\nGM Notes\n\nTakes hush money.\n\nOwes Hush 15\n\nHush.\n\n",
                "Secrets:\n  ◦ Takes hush money\n  ◦ Weapons: a hush pistol.\n",
            ] {
                let text = format!("{start}{note}{end}");
                let mut keys = keys(&text);
                let notes = keys.as_object_mut().unwrap().remove("gm_notes").expect(&text);
                let hushes = |text: &str| text.to_lowercase().matches("hush").count();
                assert_eq!(hushes(notes.as_str().unwrap()), hushes(note), "{text}");
                // Text without a label of its own, straight after a note, is taken for more of it.
                let expected = super::notes::keys(block);
                let may_swallow = ["Sells", "punt", "• Low"].iter().any(|it| end.starts_with(it));
                let is_warned_of = may_swallow && warnings(&import(&text)) > 0;
                assert!(keys == expected || is_warned_of, "{text}\n{keys}");
            }
        }
    }
}

#[test]
fn a_note_may_begin_in_the_middle_of_a_paragraph() {
    for (typed, public) in [
        ("Sells fish. GM Notes: Hush money.", "Sells fish."),
        ("Sells fish. **Secret:** Hush\nmoney.", "Sells fish."),
        ("Sells fish. **GM Notes** Hush money.", "Sells fish."),
        ("Sells fish. GM\nNotes: Hush money.", "Sells fish."),
        ("Sells fish; secret: Hush money.", "Sells fish"),
        ("Sells fish (GM only: Hush money.) by the pier.", "Sells fish by the pier."),
    ] {
        let keys = keys(&GRUNT.replace("Sells fish.", typed));
        assert_eq!([&keys["description"], &keys["gm_notes"]], [public, "Hush money."], "{typed}");
    }
    let keys = keys(&NPC.replace("below.", "below. Secret: Hush money."));
    assert_eq!(keys, with(NPC, "gm_notes", json!("Hush money.")));
}

#[test]
fn a_label_with_more_words_is_kept_with_its_note() {
    for note in [
        "Past (GM only): Hush money.",
        "GM Notes (don't read aloud): Hush money.",
        "GM Notes on the cutter: Hush money.",
        "GM tip: Hush money.",
        "Secret 2: Hush money.",
    ] {
        let keys = keys(&NPC.replace("Traits:", &format!("{note}\nTraits:")));
        assert_eq!(keys, with(NPC, "gm_notes", json!(note)));
    }
}

#[test]
fn paragraphs_that_may_be_public_stay_secret_with_a_warning() {
    let text = GRUNT.replace("Sells", "Secret: Hush money.\n\nSells");
    assert_eq!(keys(&text)["gm_notes"], "Hush money.\n\nSells fish.");
    assert_eq!(warnings(&import(&text)), 1);
}

#[test]
fn a_sentence_under_the_heading_stays_secret_whatever_its_label() {
    let text = format!("{NPC}GM Notes\nFeature: Takes hush money.");
    assert_eq!(keys(&text), with(NPC, "gm_notes", json!("Feature: Takes hush money.")));
    assert_eq!(warnings(&import(&text)), 1);
}

#[test]
fn ordinary_uses_of_the_words_are_no_labels() {
    let text = NPC
        .replace("Sells reeds.", "Keeps the GM busy, and whispers a secret: reeds float.")
        .replace("Boats, Reeds", "Boats,\nSecrets")
        .replace("Low Blow", "Trade Secret")
        .replace("punt", "dog tags: two")
        .replace("Cutter\nMinor", "Secret\nMinor");
    let keys = keys(&text);
    assert_eq!((keys.get("gm_notes"), keys.get("tags")), (None, None));
    assert_eq!(keys["name"], "Secret");
    assert_eq!(keys["focuses"], json!(["Boats", "Secrets"]));
    assert_eq!(keys["abilities"][1]["name"], "Trade Secret");
}

#[test]
fn each_block_gets_its_own_note() {
    let block = |name: &str| GRUNT.replace("Smuggler", name);
    for layout in [
        "BLOCKSecret: Hush NAME.\n",
        "BLOCK\nSecret: Hush NAME.\n\n",
        "BLOCK\nGM Notes\nHush NAME.\n\n",
        "Secret: Hush NAME.\nBLOCK\n",
        "Secret: Hush NAME.\n\nBLOCK\n",
    ] {
        let names = ["Ann", "Bo", "Cy", "Di"];
        let text = names.map(|name| layout.replace("BLOCK", &block(name)).replace("NAME", name));
        let files = files(&import(&text.concat()));
        let notes: Vec<_> = files.iter().map(|(_, keys)| keys["gm_notes"].clone()).collect();
        assert_eq!(notes, names.map(|name| format!("Hush {name}.")), "{layout}");
    }
}

#[test]
fn a_note_of_no_block_and_a_label_over_nothing_are_warnings() {
    for before in ["Secret: Hush.\n\n# The Docks\n\nThey are wet.\n\n", "GM Only\n\n"] {
        let text = format!("{before}{GRUNT}");
        assert_eq!(keys(&text), keys(GRUNT));
        assert_eq!(warnings(&import(&text)), 1, "{text}");
    }
}

#[test]
fn yes_under_the_label_hides_the_entry() {
    assert_eq!(keys(&format!("{GRUNT}Secret: yes")), with(GRUNT, "secret", json!(true)));
    assert_eq!(keys(&format!("{GRUNT}Secret: no")), keys(GRUNT));
}

#[test]
fn tags_are_tags() {
    for tags in [
        "Tags: Docks, Low Life\n",
        "- **Tags:** Docks; Low Life.\n",
        "tags: Docks,\nLow Life\n",
        "Tags: #Docks #Low Life\n",
        "Tags\n◦ Docks\n◦ Low Life\n",
    ] {
        for block in [GRUNT, NPC] {
            let expected = with(block, "tags", json!(["Docks", "Low Life"]));
            assert_eq!(keys(&format!("{block}{tags}")), expected, "{tags}");
            assert_eq!(keys(&block.replace("Sells", &format!("{tags}Sells"))), expected, "{tags}");
        }
    }
    let keys = keys(&format!("{GRUNT}Secret: Hush money. Tags: Docks"));
    assert_eq!((&keys["gm_notes"], &keys["tags"]), (&json!("Hush money."), &json!(["Docks"])));
}

#[test]
fn an_ability_may_have_a_secret_in_its_name() {
    for name in ["Keeper of Secrets", "Secret Identity", "Dark Secret", "Master of the Secret"] {
        for (old, place) in [("• Courageous", 0), ("• Low Blow: Strikes from below.", 1)] {
            let text = NPC.replace(old, &format!("• {name}: Wears a mask. Secret: Hush money."));
            let keys = keys(&text);
            assert_eq!(keys["abilities"][place], json!({ "name": name, "text": "Wears a mask." }));
            assert_eq!(keys["gm_notes"], "Hush money.", "{text}");
        }
    }
}

#[test]
fn a_plain_label_among_the_abilities_is_still_a_note() {
    for label in ["• Secret", "• GM Notes", "• Secret Notes", "• His Secret", "Secret Identity"]
    {
        let text = NPC.replace("Equipment", &format!("{label}: Hush money.\nEquipment"));
        assert_eq!(keys(&text), with(NPC, "gm_notes", json!("Hush money.")), "{text}");
    }
    let text = format!("{NPC}• Secret Identity: Hush money.");
    assert_eq!(keys(&text), with(NPC, "gm_notes", json!("Hush money.")));
}

#[test]
fn a_wrap_makes_no_label_of_a_word_in_a_sentence() {
    for typed in [
        "He works for the\nGM. Everyone knows.",
        "He is loyal to his\nGame Master. Everyone knows.",
        "He keeps a\nSecret – or so he says.",
    ] {
        let keys = keys(&NPC.replace("Sells reeds.", typed));
        let description = keys["description"].as_str().unwrap();
        assert!(description.split_whitespace().eq(typed.split_whitespace()), "{description}");
        assert_eq!(keys.get("gm_notes"), None);
    }
    for label in ["Secret:", "GM Notes.", "GM:"] {
        let text = NPC.replace("Sells reeds.", &format!("Hard to deal with\n{label} Hush money."));
        assert_eq!(keys(&text)["gm_notes"], "Hush money.", "{text}");
    }
}
