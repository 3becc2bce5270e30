//! What editors ask of a project, which may be full of errors while it is being typed.

mod terms;

use std::sync::Arc;

pub(crate) use terms::Scope;
pub use terms::Term;

use crate::check::Checker;
use crate::config::Settings;
use crate::diagnostic::Findings;
use crate::forms::System;
use crate::image::Gallery;
use crate::resolve::{Index, Linker, Parent};
use crate::{Audience, FileId, Project, ReadFile, Ruleset};

/// A project that checks a file only when a question needs it.
pub struct Survey<'a> {
    checker: &'a Checker<'a>,
}

/// Lends `ask` a survey of what `audience` may know.
pub fn survey<T>(
    project: &Project,
    read: &ReadFile,
    audience: Audience,
    ask: impl FnOnce(&Survey) -> T,
) -> T {
    let (index, gallery) = (Index::new(project), Gallery::new(read, false));
    let settings = project.config_file().map(|file| {
        let linker = Linker { index: &index, gallery: &gallery, audience, file };
        Settings::read(&linker, &mut Findings::default())
    });
    let checker = Checker::new(&index, &gallery, settings.unwrap_or_default(), Some(audience));
    ask(&Survey { checker: &checker })
}

impl Survey<'_> {
    /// The public never hears of a secret or a draft. A writer hears of everything.
    fn may_name(&self, file: FileId) -> bool {
        self.checker.publish == Some(Audience::Gm) || self.checker.linker(file).is_visible(file)
    }

    /// The built-in rulesets' files and the project's own, each with its system.
    pub(crate) fn ruleset_files(&self) -> impl Iterator<Item = (FileId, System)> {
        let index = self.checker.index;
        let files = System::ALL.map(System::file).into_iter().chain(index.project.files());
        files
            .filter(|&file| index.is_ruleset(file) && self.may_name(file))
            .filter_map(|file| Some((file, index.lineage(file).system?)))
    }

    /// A file's ruleset or, while that has errors, its nearest ancestor without any.
    pub(crate) fn ruleset(&self, file: FileId) -> Option<Arc<Ruleset>> {
        let parent = |&file: &FileId| match self.checker.index.lineage(file).parent {
            Parent::File(parent) => Some(parent),
            _ => None,
        };
        std::iter::successors(Some(file), parent)
            .find_map(|file| self.checker.shared(file).ruleset.clone())
    }
}
