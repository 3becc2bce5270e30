//! Lines and columns, compared with counting them directly.

use bestiary_core::{Position, Project, ProjectPath, Source};
use proptest::prelude::*;

fn with_source(text: &str, test: impl FnOnce(&Source)) {
    let mut project = Project::default();
    let file = project.put(ProjectPath::new("content/a.toml").unwrap(), text.into());
    test(project.source(file));
}

proptest! {
    #![proptest_config(crate::seeded(20))]

    /// Only a line feed ends a line, and not the other separators that Unicode has.
    #[test]
    fn every_offset_has_its_line_and_column(text in "([aé李🎲\u{2028}\u{85}]{0,300}(\n|\r\n|\ra)?){0,4}") {
        with_source(&text, |source| {
            for offset in (0..=text.len()).filter(|&offset| text.is_char_boundary(offset)) {
                let line = text[..offset].matches('\n').count();
                let before = text[..offset].rsplit('\n').next().unwrap();
                let (column, units) = (before.chars().count() + 1, before.encode_utf16().count());
                assert_eq!(source.position(offset), Position { line: line + 1, column });
                assert_eq!(source.utf16_position(offset), (line, units));
                let end = text[offset..].find('\n').map_or(text.len(), |end| offset + end + 1);
                assert_eq!(source.lines_around(offset..offset), offset - before.len()..end);
                if !before.ends_with('\r') {
                    assert_eq!(source.utf16_offset(line, units), offset);
                }
            }
        });
    }
}

#[test]
fn an_editors_position_that_is_out_of_range_moves_to_the_nearest_character() {
    with_source("a🎲\r\nb", |source| {
        assert_eq!(source.utf16_offset(0, 2), 1);
        assert_eq!(source.utf16_offset(0, 99), 5);
        assert_eq!(source.utf16_offset(1, 99), 8);
        assert_eq!(source.utf16_offset(99, 0), 8);
    });
}
