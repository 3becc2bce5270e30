//! This module checks the Escalation options that an encounter buys for an NPC.

use crate::base::wording::{listed, quoted};
use crate::base::{Span, names};
use crate::diagnostic::{Findings, Rule};
use crate::schema::{Catalog, distinct};
use crate::syntax::Node;
use crate::systems::two_d20::{Npc, Offer};

/// A purchase is one Escalation option that a line buys.
#[derive(Clone, Copy)]
pub(super) struct Purchase<'a> {
    pub offer: Offer<'a>,
    /// This is false for a name that the NPC doesn't offer, which a waiver may allow.
    pub offered: bool,
}

/// Returns the options that `item` buys for `who`. Only a 2d20 NPC has any.
pub(super) fn buy<'a>(
    item: &'a Node,
    who: &str,
    npc: Option<&'a Npc>,
    findings: &mut Findings,
) -> Vec<Purchase<'a>> {
    let wanted = item.items_of("escalation");
    if wanted.is_empty() {
        return Vec::new();
    }
    let offers: Vec<_> = npc.into_iter().flat_map(Npc::offers).collect();
    // In a catalog the later of two names stands, so an option's own name beats another's alias.
    let aliases = offers.iter().rev().filter_map(|offer| Some((offer.known_as?.clone(), *offer)));
    let by_name: Catalog<Offer> =
        aliases.chain(offers.iter().map(|offer| (offer.name.clone(), *offer))).collect();
    let bought = wanted.iter().filter_map(|node| {
        let typed = node.as_text()?;
        let known = by_name.get(typed).copied();
        let purchase =
            Purchase { offer: known.unwrap_or(Offer::named(typed)), offered: known.is_some() };
        Some((names::fold(purchase.offer.name), node, (purchase, node.span)))
    });
    let bought = distinct(bought.collect(), "Escalation option", findings);
    for (purchase, span) in bought.iter().filter(|(purchase, _)| !purchase.offered) {
        not_offered(purchase.offer.name, *span, who, &offers, findings);
    }
    check_choices(&bought, findings);
    bought.into_iter().map(|(purchase, _)| purchase).collect()
}

fn not_offered(typed: &str, span: Span, who: &str, offers: &[Offer], findings: &mut Findings) {
    let offered = offers.iter().map(|offer| offer.name.as_str());
    let help = match offers {
        [] => "it has no Escalation options, so take this out".into(),
        _ => format!("it offers {}", listed(offered.clone().map(quoted), "and")),
    };
    findings
        .add(
            Rule::Escalation,
            span,
            format!("{} is not an Escalation option of {}", quoted(typed), quoted(who)),
        )
        .help(help)
        .suggest(names::nearest(typed, offered));
}

fn check_choices(bought: &[(Purchase, Span)], findings: &mut Findings) {
    let mut taken = rustc_hash::FxHashMap::default();
    for (Purchase { offer, .. }, span) in bought {
        let Some(choice) = offer.choice else { continue };
        let (first, first_span) = *taken.entry(names::fold(choice)).or_insert((offer.name, *span));
        if first != offer.name {
            findings
                .add(
                    Rule::Escalation,
                    *span,
                    format!("{} and {} are alternatives", quoted(first), quoted(offer.name)),
                )
                .label(format!("a second pick from {}", quoted(choice)))
                .related(first_span, "the first pick")
                .help("buy one of them, or give each its own line of NPCs");
        }
    }
}
