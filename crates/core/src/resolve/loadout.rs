//! An entry's stat block as it is with Escalation options bought.

use rustc_hash::FxHashSet;

use crate::check::Basis;
use crate::diagnostic::Findings;
use crate::read::{Field, Node, Value};
use crate::sheet::Sheet;
use crate::two_d20::{Loadout, Npc};
use crate::verdict::Identity;
use crate::{Block, Source, Span, Strictness, Text};

/// Each option doubles the number of mixes.
const MIXED_OPTIONS: usize = 5;

pub(super) fn with_options(
    basis: &Basis,
    source: &Source,
    bought: &[Text],
    explains: bool,
) -> Option<(Block, Findings)> {
    let work_out = |record: &Node, bought: &[Text]| {
        let mut findings = Findings::default();
        let mut sheet = Sheet {
            record,
            anchor: record.span,
            source,
            explains,
            bent: &basis.bent,
            findings: &mut findings,
        };
        Some((basis.stat_block(&mut sheet, bought)?, findings))
    };
    let record = &basis.record;
    let (mut block, findings) = work_out(record, bought)?;
    if !bought.is_empty() && !findings.0.is_empty() {
        // A stated number describes the NPC without options, so it yields to one that changes it.
        let usual: FxHashSet<_> = work_out(record, &[])?.1.0.iter().map(Identity::of).collect();
        let changed = findings.0.iter().filter(|found| !usual.contains(&Identity::of(found)));
        let outdated = changed.map(|found| found.span).collect();
        block = work_out(&without_numbers(record, &outdated), bought)?.0;
    }
    Some((block, findings))
}

/// `npc` with each mix of the options that can change its numbers. Buying an attack changes none.
pub(crate) fn loadouts(npc: &Npc, basis: &Basis, source: &Source) -> Vec<Loadout> {
    let options = npc.offers().filter(|offer| !offer.is_attack);
    let options: Vec<_> = options.map(|offer| offer.name).take(MIXED_OPTIONS).collect();
    let loadout = |mix: usize| {
        let chosen = options.iter().enumerate().filter(|(place, _)| (mix >> place) & 1 == 1);
        let bought: Vec<Text> = chosen.map(|(_, &name)| name.clone()).collect();
        let (Block::Npc(npc), findings) = with_options(basis, source, &bought, true)? else {
            return None;
        };
        let is_sound = findings.0.iter().all(|found| found.rule.strictness() != Strictness::Fixed);
        is_sound.then_some(Loadout { bought, npc: *npc })
    };
    (1..1 << options.len()).filter_map(loadout).collect()
}

/// `node` without the numbers that are written at `spans`, at any depth.
fn without_numbers(node: &Node, spans: &FxHashSet<Span>) -> Node {
    match &node.value {
        Value::List(items) => {
            let items = items.iter().map(|item| without_numbers(item, spans));
            Node::list(node.span, items.collect::<Vec<_>>())
        }
        Value::Table(fields) => {
            let kept = fields
                .iter()
                .filter(|field| {
                    field.node.as_number().is_none() || !spans.contains(&field.node.span)
                })
                .map(|field| Field { node: without_numbers(&field.node, spans), ..field.clone() });
            Node::table(node.span, kept.collect::<Vec<_>>())
        }
        _ => node.clone(),
    }
}
