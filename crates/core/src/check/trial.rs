//! What a tool that writes entries needs of a project: its rulesets, and the numbers that a
//! provisional file works out to. Neither is fit to publish.

use std::sync::Arc;

use rayon::prelude::*;

use super::Checker;
use crate::diagnostic::Findings;
use crate::forms::System;
use crate::image::Gallery;
use crate::resolve::Index;
use crate::{Audience, Block, FileId, Project, ProjectPath, Ruleset};

/// The ruleset of an entry that names none. `None` if it, or the setting that chooses it, has errors.
pub fn default_ruleset(project: &Project, system: System) -> Option<Arc<Ruleset>> {
    with_checker(project, |checker| {
        checker.shared(checker.settings.rulesets[system as usize]?).ruleset.clone()
    })
}

/// Each file's block, legal or not. A number that can't be worked out is 0.
pub fn blocks(project: &Project, files: &[FileId]) -> Vec<Option<Block>> {
    with_checker(project, |checker| {
        files
            .par_iter()
            .map(|&file| Some(Arc::unwrap_or_clone(checker.report(file).entry?).block))
            .collect()
    })
}

fn with_checker<T>(project: &Project, work: impl FnOnce(&Checker) -> T) -> T {
    let (index, audience) = (Index::new(project), Audience::Gm);
    let unread = |_: &ProjectPath, _| Ok(crate::FileStart { size: 0, bytes: Vec::new() });
    let gallery = Gallery::new(&unread);
    work(&Checker::new(&index, &gallery, Some(audience), &mut Findings::default()))
}
