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
        assist::survey(&project, &|_, _| Err(std::io::ErrorKind::NotFound.into()), Audience::Gm, |survey| {
            for offset in (0..=text.len()).filter(|&offset| text.is_char_boundary(offset)) {
                let Some(spot) = survey.spot(file, offset) else { continue };
                let range = spot.span.range();
                assert!(range.start <= offset && offset <= range.end && text.get(range).is_some());
                assert!(spot.meaning().is_none() || !spot.typed.is_empty());
            }
        });
    }
}
