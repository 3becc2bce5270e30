//! The layout of written TOML, and that it reads back as it was given.

use bestiary_core::{TomlValue, TomlWriter};
use proptest::prelude::*;

#[test]
fn a_list_that_is_long_or_holds_a_table_has_a_line_for_each_item() {
    let long = "x".repeat(95);
    let mut toml = TomlWriter::default();
    toml.key("short", TomlValue::list(["a", "b"])).gap().gap();
    toml.key("long", TomlValue::list([&long]));
    toml.key("tables", TomlValue::list([TomlValue::table([("Sleight of Hand", 2)])])).gap();
    let expected = format!(
        "short = [\"a\", \"b\"]\n\nlong = [\n  \"{long}\",\n]\ntables = [\n  {{ \"Sleight of Hand\" = 2 }},\n]\n"
    );
    assert_eq!(toml.finish(), expected);
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn any_text_is_safe_as_a_key_a_value_and_a_comment(text in "[a\n\r\t\0\x7f\"'\\\\#= é]{0,12}") {
        let mut toml = TomlWriter::default();
        toml.comment(&text).key(&text, TomlValue::list([TomlValue::table([(&text, &text)])]));
        let read: toml::Table = toml.finish().parse().unwrap();
        prop_assert_eq!(read.len(), 1);
        prop_assert_eq!(read[&text][0][&text].as_str(), Some(text.as_str()));
    }
}
