//! A printed ruleset, saved as a file, has the same rules as the one that it was printed from.

use bestiary_core::{Audience, Ruleset};
use serde_json::{Value, json};

use crate::case_file;
use crate::sample::Sample;

/// `sample` holds whatever the ruleset's prose links to.
fn assert_round_trip(ruleset: &Ruleset, sample: &Sample) {
    let checked = sample.clone().with("printed.toml", ruleset.to_toml()).check(Some(Audience::Gm));
    let copy = checked.outcome.compendium.as_ref().and_then(|all| all.ruleset("printed"));
    let copy = copy.unwrap_or_else(|| panic!("{:#?}\n{}", checked.findings(), ruleset.to_toml()));
    let tables = |ruleset: &Ruleset| -> Value { json!(ruleset.tables) };
    assert_eq!(tables(copy), tables(ruleset), "{}", ruleset.to_toml());
}

#[test]
fn the_built_in_and_example_rulesets() {
    let sample = Sample::repository();
    let compendium = sample.check(Some(Audience::Gm)).outcome.compendium.unwrap();
    assert!(compendium.rulesets.len() >= 3);
    compendium.rulesets.iter().for_each(|ruleset| assert_round_trip(ruleset, &sample));
}

#[test]
fn the_rulesets_of_the_cases() {
    for case in case_file::all() {
        let (sample, checked) = case.sample.without_errors(Audience::Gm);
        let rulesets = checked.outcome.compendium.into_iter().flat_map(|all| all.rulesets);
        for ruleset in rulesets.filter(|ruleset| ruleset.about.path.is_some()) {
            assert_round_trip(&ruleset, &sample);
        }
    }
}
