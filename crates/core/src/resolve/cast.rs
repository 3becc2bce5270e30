//! The entries that an encounter calls on.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Wanted;
use super::loadout::with_options;
use crate::check::Checker;
use crate::diagnostic::Findings;
use crate::read::Node;
use crate::two_d20::GroupPrice;
use crate::wording::with_article;
use crate::{Block, FileId, Id, Rule, Strictness, Text};

pub(crate) struct Cast<'a> {
    checker: &'a Checker<'a>,
    encounter: FileId,
    /// The files of its members so far.
    pub files: Vec<FileId>,
    /// Whether every member so far could be had.
    pub is_whole: bool,
    /// By file and options bought, so that lines which are alike share one stat block.
    derived: FxHashMap<(FileId, Vec<Text>), Option<Member>>,
}

#[derive(Clone)]
pub(crate) struct Member {
    pub id: Id,
    pub name: Text,
    pub kind_name: Text,
    pub block: Arc<Block>,
    /// Present for a 2d20 NPC.
    pub group_price: Option<GroupPrice>,
    /// Some of it couldn't be read. Its tier is sure, but not its gear or abilities.
    pub is_broken: bool,
}

impl<'a> Cast<'a> {
    pub fn new(checker: &'a Checker<'a>, encounter: FileId) -> Self {
        Self {
            checker,
            encounter,
            files: Vec::new(),
            is_whole: true,
            derived: FxHashMap::default(),
        }
    }

    /// The entry that `id` names, with the Escalation options in `bought`. `None` if the id is at
    /// fault, which is reported, or if the entry has no stat block, for which it has its own findings.
    pub fn member(
        &mut self,
        id: &Node,
        bought: &[Text],
        findings: &mut Findings,
    ) -> Option<Member> {
        let member = self.find(id, findings).and_then(|file| {
            let derive = || Self::derive(self.checker, file, bought, findings);
            self.derived.entry((file, bought.to_vec())).or_insert_with(derive).clone()
        });
        self.is_whole &= member.as_ref().is_some_and(|member| !member.is_broken);
        member
    }

    fn find(&mut self, id: &Node, findings: &mut Findings) -> Option<FileId> {
        let index = self.checker.index;
        let file = index.refer(id, Wanted::Entry, self.encounter, findings)?;
        self.files.push(file);
        let lineage = index.lineage(file);
        let family = lineage.family?;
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
            self.is_whole = false;
        }
        Some(file)
    }

    fn derive(
        checker: &Checker,
        file: FileId,
        bought: &[Text],
        report: &mut Findings,
    ) -> Option<Member> {
        let project = checker.index.project;
        let basis = checker.shared(file).basis.as_ref()?;
        let explains = checker.publish.is_some();
        let (block, findings) = with_options(basis, project.source(file), bought, explains)?;
        let mut faults = findings.0;
        faults.retain(|finding| finding.rule.strictness() == Strictness::Fixed);
        let is_broken = !faults.is_empty() || basis.record.has_invalid();
        // A formula may fail only once an option is bought, which the entry's own check never sees.
        report.0.extend(faults.into_iter().filter(|_| !bought.is_empty()));
        Some(Member {
            id: project.id(file)?.clone(),
            name: basis.record.text("name")?,
            kind_name: basis.kind_words().1,
            block: block.into(),
            group_price: basis.tier().map(|tier| tier.group_price.clone()),
            is_broken,
        })
    }
}
