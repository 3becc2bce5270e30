//! Secrets reach only the game master's edition, and drafts reach none.

use bestiary_compiler::{Format, View};
use bestiary_core::Audience;

use crate::project::{Output, Project, full_sources, markers, png};

fn everything(output: &Output) -> String {
    output
        .0
        .iter()
        .map(|(path, bytes)| format!("{path} {} ", String::from_utf8_lossy(bytes)))
        .collect()
}

#[test]
fn the_public_sees_none() {
    let project = Project::full();
    let outputs = Format::WITHOUT_TYPST.map(|format| project.build(format));
    let views = [View::Text, View::Markdown, View::Json].into_iter().flat_map(|view| {
        ["major", "minor", "cover-story", "chapter"].map(|id| project.show(id, view, true))
    });
    for text in outputs.iter().map(everything).chain(views) {
        for secret in ["hush", "traitor", "unfinished", "sketchy"] {
            assert!(!text.to_lowercase().contains(secret), "{secret}");
        }
    }
    assert!(
        outputs
            .iter()
            .flat_map(|output| output.0.values())
            .all(|bytes| *bytes != png(2) && *bytes != png(3))
    );
}

#[test]
fn the_game_master_sees_all_but_drafts() {
    for format in Format::WITHOUT_TYPST {
        let text = everything(&Project::full().build_for(format, Audience::Gm));
        // JSON leaves the rulesets out.
        for (_, toml) in full_sources().filter(|&(id, _)| format != Format::Json || id != "house") {
            markers(toml, "hush")
                .for_each(|marker| assert!(text.contains(marker), "{format:?} lacks {marker}"));
        }
        assert!(!text.contains("Sketchy"));
    }
}
