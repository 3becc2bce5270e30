//! No input panics, and a project is published exactly when it has no errors.

use std::sync::LazyLock;

use bestiary_core::{Audience, Severity};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::sample::Sample;
use crate::{case_file, fixes, seeded};

static REPOSITORY: LazyLock<Sample> = LazyLock::new(Sample::repository);
static CASES: LazyLock<Vec<Sample>> =
    LazyLock::new(|| case_file::all().into_iter().map(|case| case.sample).collect());

#[rustfmt::skip]
const VALUES: &[&str] = &[
    "0", "-1", "9999", "2147483647", "-9223372036854775808", "1e308", "nan", "true", "1979-05-27", "\"\"", "\" \"",
    "\"é 李\"", "\"[[\"", "\"[[é|]] ![](é)\"", "\"x / 0\"", "\"Brutal 9999999999\"", "\"case\"", "\"2d20\"", "\"crew\"",
    "\"squad\"", "\"ruleset\"", "[]", "[[]]", "[{}]", "[\"\", 1]", "{}", "{ name = 1 }", "{ min = 9, max = 0 }",
];

#[derive(Clone, Debug)]
enum Mutation {
    Byte(u8),
    Truncate,
    DropLine,
    MoveLine(Index),
    /// Replaces all that follows the next equals sign on its line.
    Value(&'static str),
    /// Replaces the next number.
    Number(&'static str),
}

fn mutations() -> impl Strategy<Value = Vec<(Index, Mutation)>> {
    let mutation = prop_oneof![
        1 => any::<u8>().prop_map(Mutation::Byte),
        1 => Just(Mutation::Truncate),
        3 => Just(Mutation::DropLine),
        3 => any::<Index>().prop_map(Mutation::MoveLine),
        8 => select(VALUES).prop_map(Mutation::Value),
        4 => select(&VALUES[..5]).prop_map(Mutation::Number),
    ];
    prop::collection::vec((any::<Index>(), mutation), 1..4)
}

fn mutate(bytes: &mut Vec<u8>, place: Index, mutation: &Mutation) {
    let at = place.index(bytes.len() + 1);
    let next = |from: usize, found: fn(&u8) -> bool| {
        bytes[from..].iter().position(found).map_or(bytes.len(), |gap| from + gap)
    };
    let line_start =
        |at: usize| bytes[..at].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let line_end = |at| next(at, |&byte| byte == b'\n');
    let line = line_start(at)..line_end(at);
    match mutation {
        Mutation::Byte(byte) => bytes.insert(at, *byte),
        Mutation::Truncate => bytes.truncate(at),
        Mutation::DropLine => _ = bytes.drain(line),
        Mutation::MoveLine(to) => {
            let moved: Vec<_> = bytes.drain(line).chain(*b"\n").collect();
            let mut lines: Vec<_> = bytes.split_inclusive(|&byte| byte == b'\n').collect();
            lines.insert(to.index(lines.len() + 1), &moved);
            *bytes = lines.concat();
        }
        Mutation::Value(value) => {
            let equals = next(line.start, |&byte| byte == b'=');
            _ = bytes.splice(equals..line_end(equals), format!("= {value}").into_bytes());
        }
        Mutation::Number(number) => {
            let start = next(at, u8::is_ascii_digit);
            _ = bytes.splice(start..next(start, |byte| !byte.is_ascii_digit()), number.bytes());
        }
    }
}

fn mutated(sample: &Sample, file: Index, mutations: &[(Index, Mutation)]) -> Sample {
    let mut sample = sample.clone();
    let mut files: Vec<_> =
        sample.0.iter_mut().filter(|(path, _)| !path.ends_with(".png")).collect();
    let (_, bytes) = file.get_mut(&mut files);
    for (place, mutation) in mutations {
        mutate(bytes, *place, mutation);
    }
    sample
}

fn assert_survives(sample: &Sample) {
    let checked = sample.check(Some(Audience::Gm));
    let errors =
        checked.findings().iter().filter(|finding| finding.severity == Severity::Error).count();
    assert_eq!(checked.outcome.summary.errors, errors);
    assert_eq!(checked.outcome.compendium.is_some(), errors == 0);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_bytes(mark in select(vec![&b""[..], b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf"]), bytes: Vec<u8>) {
        assert_survives(&Sample::of([mark, &bytes].concat()));
    }

    #[test]
    fn any_mutation_of_a_case(case: Index, file: Index, mutations in mutations()) {
        let sample = mutated(case.get(&CASES), file, &mutations);
        assert_survives(&sample);
        fixes::settle(&sample).map_err(TestCaseError::fail)?;
    }
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn any_mutation_of_the_compendium(file: Index, mutations in mutations()) {
        assert_survives(&mutated(&REPOSITORY, file, &mutations));
    }
}
