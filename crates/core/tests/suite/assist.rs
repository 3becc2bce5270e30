//! Editors ask about every place in every half-typed file.

use bestiary_core::{Audience, Project, ProjectPath, assist};
use proptest::prelude::*;

const PIECES: [&str; 24] = [
    "kind = \"minor\"\n",
    "extends = \"case\"\n",
    "description = ",
    "attacks",
    "waive",
    "remove",
    "name",
    "tiers",
    " = ",
    "[",
    "]",
    "[[",
    "{",
    "}",
    ",",
    ".",
    "\"",
    "'",
    "\"\"\"",
    "\\",
    "#",
    "\n",
    "\r",
    "é🗡",
];

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn a_spot_holds_its_offset(pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..14)) {
        let (mut project, text) = (Project::default(), pieces.concat());
        let file = project.put(ProjectPath::new("content/case.toml").unwrap(), text.clone().into());
        assist::inspect(&project, &|_, _| Err(std::io::ErrorKind::NotFound.into()), Audience::Gm, |inspector| {
            for offset in (0..=text.len()).filter(|&offset| text.is_char_boundary(offset)) {
                let Some(cursor) = inspector.cursor(file, offset) else { continue };
                let range = cursor.span.range();
                assert!(range.start <= offset && offset <= range.end && text.get(range).is_some());
                assert!(cursor.meaning().is_none() || !cursor.typed.is_empty());
            }
        });
    }
}
