//! One entry on a terminal.

use bestiary_compiler::View;

use crate::project::Project;

#[test]
fn reads_like_a_printed_stat_block() {
    let project = Project::full();
    insta::assert_snapshot!("minor", project.show("minor", View::Text, false));
    insta::assert_snapshot!("squad", project.show("squad", View::Text, false));
    insta::assert_snapshot!("minor_markdown", project.show("minor", View::Markdown, false));
}

#[test]
fn explains_in_the_rulesets_own_names() {
    let project = Project::full();
    for view in [View::Text, View::Markdown] {
        let arithmetic = "Grit 11 + Brawl 4 + 2 = 17";
        assert!(project.show("champion", view, true).contains(arithmetic));
        assert!(!project.show("champion", view, false).contains(arithmetic));
    }
}
