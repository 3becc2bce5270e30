//! No text makes the importer panic, or write a file that is not TOML.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;

const DEBRIS: [&str; 34] = [
    "Secret: ",
    "(GM only",
    "\nTags: ",
    " -",
    "\n",
    "\n\n",
    "\u{c}",
    "\t",
    "|",
    "*",
    "**",
    "_",
    "\\",
    "#",
    "(",
    ")",
    ":",
    ",",
    "–",
    "é",
    "“",
    "\"",
    "'''",
    "\u{7f}",
    "• ",
    "1. ",
    "[CD]",
    "](http",
    "99999999999",
    "Escalation ",
    "\nMinor NPC\n",
    "\nRating 2\n",
    "\nIn play\n",
    "\n[Begin Sidebar]\n",
];

fn assert_survives(text: &str) {
    if let Ok(import) = bestiary_import::import(text.as_bytes(), &mut Project::default()) {
        assert!(!findings(&import).contains(&"syntax"));
        assert!(files(&import).iter().all(|(_, keys)| keys.get("waive").is_none()));
    }
}

#[test]
fn a_word_put_anywhere_in_a_block_is_kept_or_reported() {
    let blocks = CHAPTER.find("Reed Cutter").unwrap()..CHAPTER.find("Leaving").unwrap();
    for (place, _) in CHAPTER.match_indices('\n').filter(|(place, _)| blocks.contains(place)) {
        for addition in [" (xyzzy)", "\nXyzzy: plugh"] {
            let (start, end) = CHAPTER.split_at(place);
            let import = import(&format!("{start}{addition}{end}"));
            let line = start.lines().count()
                + usize::from(start.ends_with('\n'))
                + addition.matches('\n').count();
            let is_kept =
                import.entries.iter().any(|entry| entry.toml.to_lowercase().contains("xyzzy"));
            let is_reported = import.passed_over.iter().any(|lines| lines.contains(&line));
            assert!(is_kept || is_reported, "line {line}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_characters(characters: Vec<char>, place: Index) {
        let (start, end) = CHAPTER.split_at(CHAPTER.floor_char_boundary(place.index(CHAPTER.len())));
        assert_survives(&format!("{start}{}{end}", String::from_iter(characters)));
    }

    #[test]
    fn any_damage(edits in prop::collection::vec((any::<Index>(), 0..12_usize, select(&DEBRIS[..])), 1..80)) {
        let mut text = CHAPTER.to_owned();
        for (place, length, debris) in edits {
            let start = text.floor_char_boundary(place.index(text.len()));
            text.replace_range(start..text.floor_char_boundary(start + length), debris);
        }
        assert_survives(&text);
    }

    #[test]
    fn lines_in_any_order(lines in Just(CHAPTER.lines().collect::<Vec<_>>()).prop_shuffle()) {
        assert_survives(&lines.join("\n"));
    }
}
