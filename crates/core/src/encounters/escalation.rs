//! Buying an NPC's Escalation options.

use crate::diagnostic::Findings;
use crate::read::Node;
use crate::sheet::distinct;
use crate::two_d20::Npc;
use crate::wording::{listed, quoted};
use crate::{Rule, Span, Text, names};

/// An attack, armor or ability that an NPC has only once it is bought.
#[derive(Clone, Copy)]
pub(super) struct Offer<'a> {
    pub name: &'a Text,
    /// What the ruleset calls it, by which it can be bought too.
    known_as: Option<&'a Text>,
    choice: Option<&'a Text>,
    pub whole_group: bool,
    /// False for a name that the NPC doesn't offer, which a waiver may let stand.
    pub offered: bool,
}

fn offers(npc: &Npc) -> Vec<Offer<'_>> {
    let attacks =
        npc.attacks.iter().map(|it| (it.option, &it.name, it.weapon.as_ref(), it.choice.as_ref()));
    let armor = npc.wears.iter().map(|it| (it.option, &it.name, None, None));
    let abilities =
        npc.abilities.iter().map(|it| (it.option, &it.name, it.known_as.as_ref(), None));
    let options = attacks.chain(armor).chain(abilities).filter(|(option, ..)| option.escalation);
    options
        .map(|(option, name, known_as, choice)| Offer {
            name,
            known_as,
            choice,
            whole_group: option.whole_group,
            offered: true,
        })
        .collect()
}

/// The options that `item` buys for `who`. Only a 2d20 NPC has any.
pub(super) fn buy<'a>(
    item: &'a Node,
    who: &str,
    npc: Option<&'a Npc>,
    findings: &mut Findings,
) -> Vec<Offer<'a>> {
    let wanted = item.items_of("escalation");
    if wanted.is_empty() {
        return Vec::new();
    }
    let offers = npc.map(offers).unwrap_or_default();
    // In a catalog the later of two names stands, so an option's own name beats another's alias.
    let aliases = offers.iter().rev().filter_map(|offer| Some((offer.known_as?.clone(), *offer)));
    let by_name: names::Catalog<Offer> =
        aliases.chain(offers.iter().map(|offer| (offer.name.clone(), *offer))).collect();
    let bought = wanted.iter().filter_map(|node| {
        let typed = node.as_text()?;
        let unoffered =
            Offer { name: typed, known_as: None, choice: None, whole_group: false, offered: false };
        let offer = by_name.get(typed).copied().unwrap_or(unoffered);
        Some((names::fold(offer.name), node, (offer, node.span)))
    });
    let bought = distinct(bought.collect(), "Escalation option", findings);
    for (offer, span) in bought.iter().filter(|(offer, _)| !offer.offered) {
        not_offered(offer.name, *span, who, &offers, findings);
    }
    check_choices(&bought, findings);
    bought.into_iter().map(|(offer, _)| offer).collect()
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

fn check_choices(bought: &[(Offer, Span)], findings: &mut Findings) {
    let mut taken = rustc_hash::FxHashMap::default();
    for (offer, span) in bought {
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
