//! A safe fix restores what the writer meant, or is not made.

use bestiary_core::{Audience, Fix, Severity};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;

use crate::sample::{Sample, base};
use crate::seeded;

const FILE: &str = "content/case.toml";

fn fixes(sample: &Sample) -> Vec<Fix> {
    let diagnostics = sample.check(None).outcome.diagnostics;
    diagnostics.into_iter().flat_map(|diagnostic| diagnostic.fixes).collect()
}

fn text(sample: &Sample) -> &str {
    str::from_utf8(&sample.0[FILE]).unwrap()
}

fn safely_fixed(mut sample: Sample) -> Sample {
    while let Some(fix) = fixes(&sample).iter().find(|fix| fix.safe) {
        let fixed = fix.apply(text(&sample));
        sample = sample.with("case.toml", fixed);
    }
    sample
}

/// The entry as each audience gets it. `None` if the project has errors.
fn meaning(sample: &Sample) -> Option<[Value; 2]> {
    let is_legal = sample.findings().iter().all(|found| found.severity != Severity::Error);
    let entry = |audience| sample.check(Some(audience)).entry("case");
    is_legal.then(|| [Audience::Public, Audience::Gm].map(entry))
}

/// A file beside a secret Minor NPC, a Grunt and a crew that it can extend.
fn among_parents(text: &str) -> Sample {
    Sample::of(text)
        .with("minor.toml", format!("secret = true\n{}", base("minor")))
        .with("grunt.toml", base("grunt"))
        .with("crew.toml", base("crew"))
}

fn variant(parent: &str, more: &str) -> Sample {
    among_parents(&format!("name = \"Variant\"\nextends = \"{parent}\"\n{more}\n"))
}

#[test]
fn quotes_with_one_reading_are_straightened() {
    for (typed, meant) in [
        ("name = “The Docks”  # “wet”", "name = \"The Docks\"  # “wet”"),
        ("name = “He is 6’2” tall”", "name = \"He is 6’2” tall\""),
        ("name = “He is 6’2””", "name = \"He is 6’2”\""),
        ("name = “Pier #3”", "name = \"Pier #3\""),
        ("name = ““Halt!”, he said”", "name = \"“Halt!”, he said\""),
        ("name = ‘It’s late’", "name = \"It’s late\""),
        ("name=”Docks”", "name=\"Docks\""),
        ("name = \"Docks”", "name = \"Docks\""),
        ("name = „Hafen“", "name = \"Hafen\""),
        ("name = «Quai»", "name = \"Quai\""),
        ("tags = [“Dog’s Leg”, “Pier 3”]", "tags = [\"Dog’s Leg\", \"Pier 3\"]"),
        ("tags = [\"6”, wide\", “b”, 'c']", "tags = [\"6”, wide\", \"b\", 'c']"),
    ] {
        assert_eq!(text(&safely_fixed(Sample::of(typed))), meant);
    }
}

#[test]
fn punctuation_with_two_readings_is_left_alone() {
    for typed in [
        "name = “He stands 6’2” #3 on the list.”",
        "name = “He stands 6’2” #3 on the list.\"",
        "name = ‘The dogs’ #1 friend’",
        "name = \"He stands 6’2”",
        "name = “Say “when” # he is 6’2”",
        "name = “Planks of 6”, 7”, and 8”",
        "name = “””Docks”””",
        "name = “C:\\new”",
        "tags = [“6”, “Tall””]",
        "tags = [“7”,\", “tall\"]",
        "name = “7”,”  # 6’2”",
        "name = Wet\u{a0}docks",
        "~~~ secret",
        "description = \"\"\"Type this:\n```",
    ] {
        assert_eq!(text(&safely_fixed(Sample::of(typed))), typed);
    }
}

#[test]
fn a_key_that_says_nothing_of_its_table_is_moved() {
    for (parent, table, line) in [
        ("minor", "[attributes]\nagility = 8", "equipment = [\"rope\"]"),
        ("minor", "[skills]\nfight = 2", "stress = 7"),
        ("minor", "[skills]\nfight = 2", "gm_notes = \"Hush.\""),
        ("minor", "[source]\ntitle = \"Tides\"", "focuses = [\"Maps\", \"Oars\"]"),
        ("grunt", "[skills]\nRowing = 1", "secret = true"),
        ("grunt", "[skills]\nRowing = 1", "weapons = [\"Blade\"]"),
    ] {
        let fixed = safely_fixed(variant(parent, &format!("{table}\n{line}")));
        assert_eq!(text(&fixed), text(&variant(parent, &format!("{line}\n{table}"))));
    }
}

/// Tables that end in a line which is about them, or may be.
const TWO_MEANINGS: [(&str, &str); 16] = [
    ("minor", "[adjust]\nstress = 2"),
    ("minor", "[adjust.attributes]\nharms = 1"),
    ("minor", "[adjust]\nequipment = [\"rope\"]"),
    ("minor", "[add]\narmor = 1"),
    ("minor", "[remove]\nsecret = true"),
    ("minor", "[[abilities]]\nname = \"Flight\"\nsecret = true"),
    ("minor", "[[abilities]]\nname = \"Flight\"\ndescription = \"On bat wings.\""),
    ("minor", "[[add.attacks]]\nname = \"Knife\"\ntags = [\"Hidden\"]"),
    ("minor", "[source]\ntitle = \"Tides\"\ndescription = \"Out of print.\""),
    ("minor", "[waive]\nequipment = \"Travels light.\""),
    ("minor", "[waive]\nfeature = \"Greedy\""),
    ("minor", "toughness = 20\n[waive]\nstress-mismatch = \"Tough.\""),
    ("grunt", "[add]\ndefense = 2"),
    ("grunt", "[skills]\nDefense = 3"),
    ("grunt", "[wears]\nname = \"Body Armor\"\ndefense = 3"),
    ("crew", "[[cohorts]]\nname = \"Rowers\"\nform = \"gang\"\nlevel = 4"),
];

#[test]
fn a_key_that_may_be_about_its_table_stays_there() {
    for (parent, more) in TWO_MEANINGS {
        let sample = variant(parent, more);
        assert!(!sample.findings().is_empty(), "{more}");
        assert_eq!(text(&safely_fixed(sample.clone())), text(&sample));
    }
}

#[test]
fn not_even_a_guess_reveals_a_secret_or_takes_an_amount_for_a_total() {
    for more in [
        "[skills]\nfight = 2\nsecret = false",
        "[[attacks]]\nname = \"Knife\"\nsecret = false",
        "secrte = false",
        "attacks = [{ name = \"Knife\", gm_note = \"Hush.\" }]",
        "gm_description = \"Hush.\"",
        "[remove]\nsecret = true",
        "[adjust]\nstress = 2",
    ] {
        let sample = variant("minor", more);
        assert_eq!(meaning(&sample), None, "{more}");
        let renames_or_moves = |fix: &Fix| !fix.title.starts_with("change");
        assert!(!fixes(&sample).iter().any(renames_or_moves), "{more}");
    }
}

const WORDS: [&str; 16] = [
    "tall",
    "Pier 3",
    "it’s",
    "it's",
    "the dogs’",
    "6’2”",
    "6'2\"",
    "7”,",
    "“halt”",
    "‘aye’",
    "#3",
    "# 4",
    "a, b",
    "[x]",
    "= 5",
    "10\u{a0}kg",
];

fn phrase() -> impl Strategy<Value = String> {
    prop::collection::vec(select(&WORDS[..]), 1..4).prop_map(|words| words.join(" "))
}

/// How a file was spoiled.
#[derive(Clone, Copy, Debug)]
struct Damage {
    quotes: (char, char),
    space: char,
    is_fenced: bool,
    /// The last line was added at the end of the file, below a header.
    has_slid: bool,
}

fn damage() -> impl Strategy<Value = Damage> {
    let quotes = [('"', '"'), ('“', '”'), ('”', '”'), ('“', '"'), ('‘', '’'), ('«', '»')];
    (select(quotes.to_vec()), select(&[' ', '\u{a0}'][..]), any::<[bool; 2]>()).prop_map(
        |(quotes, space, [is_fenced, has_slid])| Damage { quotes, space, is_fenced, has_slid },
    )
}

const TABLES: [&str; 5] = [
    "[skills]\nRowing = 1",
    "[source]\ntitle = \"Tides\"",
    "[[weapons]]\nname = \"Blade\"",
    "[adjust]\nrating = 0",
    "[add]\ntags = [\"Wet\"]",
];

/// A variant of a Grunt with one line of `texts`, as it was meant or with `damage`.
fn entry(
    key: &str,
    texts: &[String],
    comment: &str,
    table: &str,
    damage: Option<Damage>,
) -> Sample {
    let (open, close) = damage.map_or(('"', '"'), |damage| damage.quotes);
    let quoted = |text: &String| match open {
        '"' => format!("\"{}\"", text.replace('"', "\\\"")),
        _ => format!("{open}{text}{close}"),
    };
    let value = match key {
        "tags" => format!("[{}]", texts.iter().map(quoted).collect::<Vec<_>>().join(", ")),
        _ => quoted(&texts[0]),
    };
    let space = damage.map_or(' ', |damage| damage.space);
    let line = format!("{key}{space}={space}{value}{comment}");
    let has_slid = damage.is_some_and(|damage| damage.has_slid);
    let more = if has_slid { format!("{table}\n{line}") } else { format!("{line}\n{table}") };
    let sample = variant("grunt", &more);
    if damage.is_some_and(|damage| damage.is_fenced) {
        return among_parents(&format!("```toml\n{}```\n", text(&sample)));
    }
    sample
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn safe_fixes_restore_the_meaning_or_leave_the_error(
        key in select(&["description", "gm_notes", "tags"][..]),
        texts in prop::collection::vec(phrase(), 1..3),
        comment in prop::option::of(phrase()),
        table in select(&TABLES[..]),
        damage in damage(),
    ) {
        let comment = comment.map(|comment| format!("  # {comment}")).unwrap_or_default();
        let meant = meaning(&entry(key, &texts, &comment, table, None));
        prop_assume!(meant.is_some());
        let fixed = safely_fixed(entry(key, &texts, &comment, table, Some(damage)));
        if let Some(meaning) = meaning(&fixed) {
            prop_assert_eq!(Some(meaning), meant, "{}", text(&fixed));
        } else {
            // The line is as it was typed or as it was meant, and never something in between.
            let straight = Damage { quotes: ('"', '"'), ..damage };
            let value = |sample: &Sample| {
                let line = text(sample).lines().rfind(|line| line.starts_with(key) && !line.contains("Wet"));
                line.and_then(|line| line.split_once('=')).map(|(_, value)| value.trim().to_owned())
            };
            let allowed = [damage, straight].map(|damage| value(&entry(key, &texts, &comment, table, Some(damage))));
            prop_assert!(allowed.contains(&value(&fixed)), "{}", text(&fixed));
        }
    }
}
