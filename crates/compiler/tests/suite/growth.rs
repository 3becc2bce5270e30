//! The site grows no faster than what it is made from.

use bestiary_compiler::Format;

use crate::project::Project;

fn bytes_of(entries: usize, toml: &str) -> usize {
    let add = |project: Project, number| project.entry(&format!("e{number}"), toml);
    let site = (0..entries).fold(Project::new(), add).build(Format::Html);
    site.0.values().map(Vec::len).sum()
}

#[test]
fn ten_times_the_tags_make_at_most_ten_times_the_site() {
    let [few, many] = [20, 200].map(|count| {
        let tags: Vec<_> = (0..count).map(|number| format!("'tag {number}'")).collect();
        bytes_of(20, &format!("name = 'E'\nkind = 'page'\ntags = [{}]", tags.join(", ")))
    });
    assert!(many < few * 10, "{few} and {many}");
}

#[test]
fn five_escalation_options_do_not_double_the_site() {
    let [without, with] = [0, 5].map(|count| {
        let option = |n| format!(", {{ name = 'O{n}', text = 'T', grants.armor = 1, escalation = true }}");
        let toml = format!(
            "name = 'E'\nkind = 'minor'\ntraits = 'T'\nattacks = ['Pistol', 'Knife']
            attributes = {{ agility = 8, brawn = 10, coordination = 9, insight = 8, reason = 7, will = 9 }}
            skills = {{ fight = 2, move = 2, operate = 1, survive = 3, talk = 1 }}
            abilities = ['Night Vision'{}]",
            (0..count).map(option).collect::<String>()
        );
        bytes_of(30, &toml)
    });
    assert!(with < without * 2, "{without} and {with}");
}
