//! Each limit, at its last legal size and one past it.

use bestiary_core::Rule;

use crate::sample::{PNG, Sample, base};

const MIB: usize = 1024 * 1024;

/// `sample` makes a project of the given size. `words` is how the refusal names the limit.
#[track_caller]
fn assert_limit(limit: usize, words: &str, sample: impl Fn(usize) -> Sample) {
    assert_eq!(sample(limit).findings(), []);
    let found = sample(limit + 1).findings();
    let refused = matches!(&found[..], [only] if only.rule == Rule::LimitExceeded && only.words.contains(words));
    assert!(refused, "{found:#?}");
}

fn names(prefix: &str, count: usize) -> String {
    format!("{:?}", (0..count).map(|number| format!("{prefix}{number}")).collect::<Vec<_>>())
}

/// `first`, then as many files as `links`, each written by `next` from the id of the one before.
fn chain(first: String, links: usize, next: impl Fn(String) -> String) -> Sample {
    let add = |sample: Sample, link: usize| {
        sample.with(&format!("e{link}.toml"), next(format!("e{}", link - 1)))
    };
    (1..=links).fold(Sample::default().with("e0.toml", first), add)
}

#[test]
fn a_file_holds_one_mebibyte() {
    let page = base("page");
    assert_limit(MIB, "1 MiB", |size| {
        Sample::of(format!("{page}{}", "#".repeat(size - page.len())))
    });
}

#[test]
fn an_image_holds_25_mebibytes() {
    assert_limit(25 * MIB, "25 MiB", |size| {
        let image = [PNG, &vec![0; size - PNG.len()]].concat();
        Sample::of(base("page") + "image = { path = \"big.png\" }").with("big.png", image)
    });
}

#[test]
fn a_list_holds_a_thousand_items() {
    assert_limit(1000, "1000", |count| {
        Sample::of(format!("{}tags = {}", base("page"), names("t", count)))
    });
}

#[test]
fn a_variant_cannot_add_its_way_past_that() {
    assert_limit(1000, "1000", |count| {
        let child = format!(
            "name = \"Child\"\nextends = \"case\"\nadd.equipment = {}",
            names("b", count - 600)
        );
        Sample::of(format!("{}equipment = {}", base("minor"), names("a", 600)))
            .with("child.toml", child)
    });
}

#[test]
fn an_entry_has_32_ancestors() {
    assert_limit(32, "32", |links| {
        chain(base("minor"), links, |id| format!("name = \"Heir\"\nextends = \"{id}\""))
    });
}

#[test]
fn a_formula_has_200_characters() {
    assert_limit(200, "200", |length| {
        Sample::of(format!(
            "{}tiers.minor.stress = \"brawn +{}1\"",
            base("house"),
            " ".repeat(length - 8)
        ))
    });
}

#[test]
fn very_long_chains_are_refused() {
    let variants = chain(base("minor"), 3000, |id| format!("name = \"Heir\"\nextends = \"{id}\""));
    let rulesets = chain(base("house"), 3000, |id| base("house").replace("2d20", &id));
    let pages = chain(base("page"), 3000, |id| format!("{}entries = \"{id}\"", base("page")));
    for sample in [variants, rulesets, pages] {
        let rules = sample.rules();
        assert!(
            !rules.is_empty() && rules.iter().all(|&rule| rule == Rule::LimitExceeded),
            "{rules:?}"
        );
    }
}

#[test]
fn deep_nesting_is_refused_however_it_is_written() {
    for depth in [40, 20_000] {
        let dotted = vec!["a"; depth].join(".");
        let dotted_in_tables = format!("{{ {} = ", vec!["a"; 20].join(".")).repeat(depth / 20);
        for nested in [
            format!("tags = {}{}", "[".repeat(depth), "]".repeat(depth)),
            format!("source = {}1{}", "{ a = ".repeat(depth), " }".repeat(depth)),
            format!("source = {dotted_in_tables}1{}", " }".repeat(depth / 20)),
            format!("{dotted} = 1"),
            format!("[{dotted}]"),
        ] {
            assert_eq!(
                Sample::of(base("page") + &nested).rules(),
                [Rule::LimitExceeded],
                "{}",
                &nested[..40]
            );
        }
    }
}
