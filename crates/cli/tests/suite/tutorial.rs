//! The manual's tutorial, followed word for word.

use crate::sandbox::Sandbox;

const TUTORIAL: &str = include_str!("../../../../book/src/getting-started.md");

/// A `sh` block is run. A block after words that name a file in `content/` is typed into that file.
/// Any other `text` block is part of what the last command printed.
#[test]
fn the_tutorial_does_what_it_says() {
    let sandbox = Sandbox::empty();
    let (mut folder, mut printed) = ("", String::new());
    let parts: Vec<_> = TUTORIAL.split("```").collect();
    for [words, block] in parts.as_chunks().0 {
        let (language, text) = block.split_once('\n').unwrap();
        let file =
            words.split('`').rfind(|code| code.starts_with("content/") && code.ends_with(".toml"));
        match (language, file.map(|file| format!("{folder}/{file}"))) {
            ("console", _) => {}
            ("sh", _) => {
                for line in text.lines() {
                    match arguments(line)[..] {
                        ["cd", next] => folder = next,
                        ["bestiary", ref args @ ..] => printed = sandbox.run_in(folder, args).out,
                        _ => panic!("unknown command: {line}"),
                    }
                }
            }
            (_, Some(file)) if words.contains("to the end") => {
                _ = sandbox.write(&file, sandbox.read(&file) + text)
            }
            (_, Some(file)) => _ = sandbox.edit(&file, &sandbox.read(&file), text),
            (_, None) => {
                assert!(printed.contains(text.trim_end()), "expected\n{text}in\n{printed}")
            }
        }
    }
    assert!(sandbox.has("river-town/dist/html/index.html"));
}

fn arguments(line: &str) -> Vec<&str> {
    let quoted = line.split('"').enumerate();
    quoted
        .flat_map(
            |(place, part)| {
                if place % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
            },
        )
        .collect()
}
