//! This module looks up the entries that take part in an encounter.

use rustc_hash::FxHashMap;

use super::Checker;
use crate::base::wording::with_article;
use crate::base::{FileId, Text};
use crate::diagnostic::{Findings, Rule};
use crate::project::Wanted;
use crate::syntax::Node;
use crate::systems::Block;
use crate::systems::encounters::{FindMember, Member};

/// This looks up the members of one encounter.
pub(crate) struct MemberFinder<'a> {
    checker: &'a Checker<'a>,
    encounter: FileId,
    /// These are the files of the members found so far.
    pub files: Vec<FileId>,
    /// This says whether every member so far was found and could be read.
    pub is_complete: bool,
    /// Members are kept by file and options bought, so that lines which are alike share one stat
    /// block.
    derived: FxHashMap<(FileId, Vec<Text>), Option<Member<Block>>>,
}

impl<'a> MemberFinder<'a> {
    pub fn new(checker: &'a Checker<'a>, encounter: FileId) -> Self {
        Self {
            checker,
            encounter,
            files: Vec::new(),
            is_complete: true,
            derived: FxHashMap::default(),
        }
    }

    fn find(&mut self, id: &Node, findings: &mut Findings) -> Option<FileId> {
        let index = self.checker.index;
        let file = index.refer(id, Wanted::Entry, self.encounter, findings)?;
        self.files.push(file);
        let lineage = index.lineage(file);
        let family = lineage.family()?;
        if family.system().is_none() {
            let message = format!(
                "{} is {}, which can't take part in an encounter",
                index.shown(file),
                with_article(family.words().0)
            );
            findings
                .add(Rule::InvalidValue, id.span, message)
                .help("name an NPC, a Grunt, a Squad or a crew");
            return None;
        }
        if lineage.secret && !index.lineage(self.encounter).secret {
            findings
                .add(
                    Rule::SecretLeak,
                    id.span,
                    format!(
                        "this public encounter gives away the secret entry {}",
                        index.shown(file)
                    ),
                )
                .help(
                    "mark the encounter `secret = true` too, or use a public variant of the entry",
                );
            self.is_complete = false;
        }
        Some(file)
    }
}

impl FindMember<Block> for MemberFinder<'_> {
    fn member(
        &mut self,
        id: &Node,
        bought: &[Text],
        findings: &mut Findings,
    ) -> Option<Member<Block>> {
        let checker = self.checker;
        let member = self.find(id, findings).and_then(|file| {
            let derive = || {
                let (project, explains) = (checker.index.project, checker.publish.is_some());
                let merged = checker.shared(file).merged.as_ref()?;
                merged.member(project.id(file)?, bought, explains, &project.words, findings)
            };
            self.derived.entry((file, bought.to_vec())).or_insert_with(derive).clone()
        });
        self.is_complete &= member.as_ref().is_some_and(|member| !member.is_broken);
        member
    }
}
