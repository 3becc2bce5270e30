//! The pages of the book that follow from the code.

mod keys;
mod rules;

use anyhow::{Result, ensure};
use xshell::Shell;

const GENERATED: &str = "<!-- Written by `cargo xtask codegen`. -->\n";

pub fn run(shell: &Shell, check: bool) -> Result<()> {
    let _book = shell.push_dir("book/src");
    let summary = shell.read_file("SUMMARY.md")?;
    let chapters = summary.split(GENERATED).next().unwrap_or_default();
    let mut pages = rules::pages();
    pages.push(("keys.md".into(), keys::page()));
    pages.iter_mut().for_each(|(_, text)| text.insert_str(0, GENERATED));
    pages.push((
        "SUMMARY.md".into(),
        format!("{chapters}{GENERATED}\n- [Keys](keys.md)\n{}", rules::contents()),
    ));

    let mut stale = shell.read_dir(shell.create_dir("rules")?)?;
    stale.retain(|file| pages.iter().all(|(path, _)| !file.ends_with(path)));
    pages.retain(|(path, text)| shell.read_file(path).ok().as_ref() != Some(text));
    if check {
        let outdated: Vec<_> = pages.iter().map(|(path, _)| path).collect();
        ensure!(
            pages.is_empty() && stale.is_empty(),
            "out of date: {outdated:?} {stale:?}; run `cargo xtask codegen`"
        );
    }
    stale.iter().try_for_each(|file| shell.remove_path(file))?;
    Ok(pages.iter().try_for_each(|(path, text)| shell.write_file(path, text))?)
}
