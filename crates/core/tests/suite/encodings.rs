//! How a file was saved changes nothing, or else the message says what to do about it.

use bestiary_core::Rule;

use crate::fixes;
use crate::sample::{Sample, base};

fn entry() -> String {
    base("minor").replace("Porter", "Señor 李 🐉") + "description = \"\"\"\nOne.\n\nTwo.\"\"\"\n"
}

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes_of).collect()
}

fn ways_to_save(text: &str) -> [Vec<u8>; 4] {
    let windows = text.replace('\n', "\r\n");
    [
        format!("\u{feff}{text}").into(),
        utf16(&windows, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
        windows.into(),
    ]
}

#[test]
fn marks_line_ends_and_utf16_publish_the_same_entry() {
    let plain = Sample::of(entry()).published("case");
    assert_eq!(plain["name"], "Señor 李 🐉");
    for bytes in ways_to_save(&entry()) {
        assert_eq!(Sample::of(bytes).published("case"), plain);
    }
}

#[test]
fn they_leave_a_finding_on_its_line() {
    for bytes in ways_to_save(&(entry() + "stress = 1\n")) {
        let places: Vec<_> =
            Sample::of(bytes).findings().iter().map(|found| (found.rule, found.line)).collect();
        assert_eq!(places, [(Rule::StressMismatch, 11)]);
    }
}

#[test]
fn a_fix_keeps_windows_line_ends() {
    let slid = base("incidental") + "[source]\ntitle = \"Notes\"\ntags = [\"market\"]\n";
    let fixed = fixes::settle(&Sample::of(slid.replace('\n', "\r\n"))).unwrap();
    assert_eq!(fixed.published("case")["tags"][0], "market");
    let text = String::from_utf8_lossy(&fixed.0["content/case.toml"]);
    assert!(!text.replace("\r\n", "").contains(['\r', '\n']), "{text:?}");
}

#[test]
fn text_that_is_not_unicode_is_named_as_the_cause() {
    let latin1 = b"kind = \"page\"\nname = \"Se\xf1or\"\n".to_vec();
    let half_a_character = [utf16(&entry(), u16::to_le_bytes), vec![b'x']].concat();
    let unmarked_utf16 = utf16(&base("page"), u16::to_le_bytes).split_off(2);
    for bytes in [latin1, half_a_character, unmarked_utf16] {
        let found = Sample::of(bytes).findings();
        assert!(
            matches!(&found[..], [only] if only.rule == Rule::Syntax && only.words.contains("UTF-8")),
            "{found:?}"
        );
    }
}

#[test]
fn a_no_break_space_is_named_as_the_cause() {
    let found = Sample::of(base("page").replacen(' ', "\u{a0}", 1)).findings();
    assert!(
        matches!(&found[..], [only] if only.rule == Rule::Syntax && only.words.contains("no-break")),
        "{found:?}"
    );
}

#[test]
fn an_accent_gives_one_id_however_it_is_composed() {
    let sample = Sample::default()
        .with("a/caf\u{e9}.toml", base("page"))
        .with("b/cafe\u{301}.toml", base("page"));
    assert_eq!(sample.rules(), [Rule::DuplicateId]);
}
