//! An entry's stat block as it is with Escalation options bought.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::check::Basis;
use crate::diagnostic::Findings;
use crate::project::Document;
use crate::sheet::{Sheet, Stated};
use crate::two_d20::Npc;
use crate::{Block, Source, Span, Strictness, Text};

/// Each option doubles the number of mixes.
const MIXED_OPTIONS: usize = 5;

/// The block with the options in `bought`, and what checking it finds.
pub(super) fn with_options(
    basis: &Basis,
    source: &Source,
    bought: &[Text],
    explains: bool,
) -> Option<(Block, Findings)> {
    if bought.is_empty() {
        return work_out(basis, source, &[], explains, &mut Stated::default());
    }
    work_out(basis, source, bought, explains, &mut Stated::Carried(differences(basis, source)))
}

/// How far each stated number is from what the rules give with no option bought.
fn differences(basis: &Basis, source: &Source) -> Vec<(Span, i32)> {
    let mut stated = Stated::default();
    work_out(basis, source, &[], false, &mut stated);
    let (Stated::Checked(differences) | Stated::Carried(differences)) = stated;
    differences
}

fn work_out(
    basis: &Basis,
    source: &Source,
    bought: &[Text],
    explains: bool,
    stated: &mut Stated,
) -> Option<(Block, Findings)> {
    let mut findings = Findings::default();
    let mut sheet = Sheet {
        record: &basis.record,
        anchor: basis.record.span,
        source,
        explains,
        bent: &basis.bent,
        stated,
        findings: &mut findings,
    };
    Some((basis.stat_block(&mut sheet, bought)?, findings))
}

/// What is needed to work out an NPC with each mix of its Escalation options. The mixes are many, so
/// they are made only when asked for, and are not kept.
#[derive(Clone)]
pub struct Loadouts {
    basis: Basis,
    document: Arc<Document>,
    /// The options that can change its numbers. Buying an attack changes none.
    options: Vec<Text>,
}

impl Loadouts {
    /// `None` if `npc` has no such options.
    pub(crate) fn of(npc: &Npc, basis: &Basis, document: &Arc<Document>) -> Option<Box<Self>> {
        let options = npc.offers().filter(|offer| !offer.is_attack).take(MIXED_OPTIONS);
        let options: Vec<_> = options.map(|offer| offer.name.clone()).collect();
        (!options.is_empty())
            .then(|| Box::new(Self { basis: basis.clone(), document: document.clone(), options }))
    }

    /// The names of the options in each mix, and the NPC with them bought.
    pub fn mixes(&self) -> impl Iterator<Item = (Vec<Text>, Box<Npc>)> {
        let (basis, source) = (&self.basis, &self.document.source);
        let mut stated = Stated::Carried(differences(basis, source));
        (1..1usize << self.options.len()).filter_map(move |mix| {
            let chosen = self.options.iter().enumerate().filter(|(bit, _)| (mix >> bit) & 1 == 1);
            let bought: Vec<_> = chosen.map(|(_, name)| name.clone()).collect();
            let (Block::Npc(npc), findings) = work_out(basis, source, &bought, true, &mut stated)?
            else {
                return None;
            };
            let is_sound = findings.0.iter().all(|it| it.rule.strictness() != Strictness::Fixed);
            is_sound.then_some((bought, npc))
        })
    }
}

/// The NPC's own hash covers the rest, but not what its abilities would do once they were bought.
impl Hash for Loadouts {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let ruleset = self.basis.ruleset().map(|ruleset| &ruleset.record);
        for record in ruleset.into_iter().chain([&self.basis.record]) {
            record.get("abilities").hash(state);
        }
    }
}

impl fmt::Debug for Loadouts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Loadouts").field(&self.options).finish()
    }
}
