//! Only the whole check can look up an encounter's entries, so it does that through these traits.

use std::sync::Arc;

use crate::base::{Id, Text};
use crate::diagnostic::Findings;
use crate::syntax::Node;
use crate::systems::two_d20::{GroupPrice, Npc};

/// The block of an entry has this trait so that it can take part in an encounter.
pub trait TakesPart: Clone {
    /// Only 2d20 NPCs cost Threat, fight in groups or have options.
    fn npc(&self) -> Option<&Npc>;
}

/// This finds an encounter's members, whose blocks are of the type `B`.
pub(crate) trait FindMember<B> {
    /// Returns the entry that `id` names, with the Escalation options in `bought`. Returns `None`
    /// if the id is wrong, which is reported, or if the entry has no stat block, for which it has
    /// its own findings.
    fn member(&mut self, id: &Node, bought: &[Text], findings: &mut Findings) -> Option<Member<B>>;
}

/// A member is an entry as an encounter finds it.
#[derive(Clone)]
pub(crate) struct Member<B> {
    pub id: Id,
    pub name: Text,
    /// This is what findings call its kind: "Minor NPC".
    pub kind_name: Text,
    /// This is its kind in the heading of its line: "Minor".
    pub short_kind_name: Text,
    pub block: Arc<B>,
    /// This is present for a 2d20 NPC.
    pub group_price: Option<GroupPrice>,
    /// This says that some of it couldn't be read. Its tier is known, but not its gear or
    /// abilities.
    pub is_broken: bool,
}
