//! The entries that an encounter calls on, which only the whole check can look up.

use std::sync::Arc;

use crate::base::{Id, Text};
use crate::diagnostic::Findings;
use crate::syntax::Node;
use crate::systems::two_d20::{GroupPrice, Npc};

/// The block of an entry that can take part in an encounter.
pub trait TakesPart: Clone {
    /// Only 2d20 NPCs cost Threat, fight in groups or have options.
    fn npc(&self) -> Option<&Npc>;
}

/// Finds an encounter's members, whose blocks are of the type `B`.
pub(crate) trait Cast<B> {
    /// The entry that `id` names, with the Escalation options in `bought`. `None` if the id is at
    /// fault, which is reported, or if the entry has no stat block, for which it has its own findings.
    fn member(&mut self, id: &Node, bought: &[Text], findings: &mut Findings) -> Option<Member<B>>;
}

/// An entry as an encounter finds it.
#[derive(Clone)]
pub(crate) struct Member<B> {
    pub id: Id,
    pub name: Text,
    /// This is what findings call its kind: "Minor NPC".
    pub kind_name: Text,
    /// This is its kind in the heading of its line: "Minor".
    pub short_kind_name: Text,
    pub block: Arc<B>,
    /// Present for a 2d20 NPC.
    pub group_price: Option<GroupPrice>,
    /// Some of it couldn't be read. Its tier is sure, but not its gear or abilities.
    pub is_broken: bool,
}
