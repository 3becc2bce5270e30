//! This module makes file names and anchors for things that have a name but no id: tags, sources,
//! kinds and rules.

use bestiary_core::Id;
use xxhash_rust::xxh3::xxh3_64;

use crate::index::Kind;

const READABLE_CHARS: usize = 40;

/// Names that differ only in case, or in spaces for hyphens, share a slug. A slug that would lose
/// anything more ends in a hash, so that `C++` and `C#` stay apart whatever else is published.
pub(super) fn slug(name: &str) -> String {
    let plain = name.to_lowercase().replace(' ', "-");
    if plain.len() <= READABLE_CHARS && Id::new(&plain).is_ok_and(|id| id.as_str() == plain) {
        return plain;
    }
    let readable: String = Id::slug(name).chars().take(READABLE_CHARS).collect();
    format!("{readable}_{:010x}", xxh3_64(plain.as_bytes()) >> 24)
        .trim_start_matches('_')
        .to_owned()
}

/// Returns the address of the list of the entries of `kind`.
pub(super) fn kind_url(kind: &Kind) -> String {
    format!("kinds/{}.html", slug(&kind.key))
}

/// No id or slug has a dot, so a later page can't take the name of another list.
pub(super) fn numbered(stem: &str, number: usize) -> String {
    if number == 1 { format!("{stem}.html") } else { format!("{stem}.{number}.html") }
}

/// Returns where GitHub or GitLab edits a project's files. `repository` may go on to a branch and a
/// folder.
pub(super) fn editor(repository: &str) -> String {
    let repository = repository.trim_end_matches('/').trim_end_matches(".git");
    if repository.contains("/tree/") {
        format!("{}/", repository.replacen("/tree/", "/edit/", 1))
    } else {
        format!("{repository}/edit/main/")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_names_stay_readable() {
        assert_eq!(slug("Close Quarters"), "close-quarters");
        assert_eq!(slug("Non-Lethal"), "non-lethal");
    }

    #[test]
    fn names_that_slug_alike_stay_apart_and_safe() {
        let long = "a".repeat(300);
        let names = ["C", "C++", "C#", "李", "黎", "???", "!!!", "con", "../c", &long, &long[1..]];
        let slugs: std::collections::BTreeSet<_> = names.iter().map(|name| slug(name)).collect();
        assert_eq!(slugs.len(), names.len());
        for slug in slugs {
            assert!(slug != "con" && (1..60).contains(&slug.len()), "{slug}");
            assert!(
                slug.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte)),
                "{slug}"
            );
        }
    }

    #[test]
    fn the_editor_keeps_a_branch_and_a_folder() {
        assert_eq!(editor("https://example.com/a/b.git"), "https://example.com/a/b/edit/main/");
        assert_eq!(
            editor("https://example.com/a/b/tree/next/game/"),
            "https://example.com/a/b/edit/next/game/"
        );
    }
}
