//! Older copies of a file, which may still be public after the file itself has become secret.

use rustc_hash::FxHashMap;

use super::Index;
use crate::base::wording::quoted;
use crate::base::{FileId, ProjectPath, Span, Text, names};
use crate::diagnostic::{Diagnostic, Findings, Rule};

/// What sync tools put in the name of the version that lost a conflict, in lower case.
const SYNC_MARKS: &[&str] = &[
    "conflicted copy",
    "conflicting copy",
    "(conflicted",
    "[conflicted",
    "(conflict)",
    "[conflict]",
    "(conflict_on_",
    "(case conflict",
    "(selective sync conflict",
    "(sfconflict",
    ".sync-conflict-",
    ".conflict",
    "konfliktkopie",
    "in konflikt stehende kopie",
    "copie en conflit",
    "copia en conflicto",
    "copia in conflitto",
    "pia em conflito",
    "конфликтующая копия",
    "競合コピー",
    "冲突副本",
];

/// These marks count only before a long number. git's merge tools add their process id, and other
/// tools add a date.
const NUMBERED_MARKS: &[&str] =
    &["_BASE_", "_LOCAL_", "_REMOTE_", ".BACKUP.", ".BASE.", ".LOCAL.", ".REMOTE.", "_conflict-"];

/// Returns the only finding of a file whose name says that a sync or merge tool left it.
pub(crate) fn conflicted_copy(file: FileId, path: &ProjectPath) -> Option<Box<Diagnostic>> {
    let name = path.stem();
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-';
    if name.bytes().all(is_plain) {
        return None;
    }
    let lower = name.to_lowercase();
    let is_numbered = |mark: &&str| {
        name.split(mark).skip(1).any(|rest| rest.bytes().take_while(u8::is_ascii_digit).count() > 2)
    };
    let is_copy = SYNC_MARKS.iter().any(|mark| lower.contains(mark))
        || NUMBERED_MARKS.iter().any(is_numbered)
        || name.contains("_BACKUP_");
    is_copy.then(|| {
        let message = "this file is a copy that a sync or merge tool left behind";
        let mut finding = Diagnostic::new(Rule::ConflictedCopy, Span::new(file, 0..0), message);
        finding
            .note(
                "as an entry it would be published beside the original, even if that is now secret",
            )
            .help(
                "copy what you want to keep into the original and delete this file; or rename it",
            );
        Box::new(finding)
    })
}

impl Index<'_> {
    /// Returns the secret entries, by their folded names.
    pub(super) fn secrets_by_name(&self) -> FxHashMap<Text, Vec<FileId>> {
        let mut secrets = FxHashMap::<_, Vec<_>>::default();
        for file in self.project.files().filter(|&file| self.lineage(file).secret) {
            if let Some(name) = self.project.name(file) {
                secrets.entry(names::fold(name)).or_default().push(file);
            }
        }
        secrets
    }

    /// Reports a public entry that has the name of a secret one, unless one extends the other.
    pub fn check_name(&self, file: FileId, span: Span, findings: &mut Findings) {
        if self.secret_names.is_empty() || self.lineage(file).secret {
            return;
        }
        let Some(name) = self.project.name(file) else { return };
        let extends = |child, parent| self.ancestry(child).any(|above| above == parent);
        let mut namesakes = self.secret_names.get(&names::fold(name)).into_iter().flatten();
        let Some(&secret) = namesakes.find(|&&it| !extends(file, it) && !extends(it, file)) else {
            return;
        };
        let message = format!(
            "this entry is public, but has the name of the secret entry {}: {}",
            self.shown(secret),
            quoted(name)
        );
        findings
            .add(Rule::SecretName, span, message)
            .related(self.project.document(secret).anchor(secret), "this entry is secret")
            .note("an old copy of a file would publish what has since become secret")
            .help("delete this file if it is a copy; otherwise rename it, or have one entry extend the other");
    }
}
