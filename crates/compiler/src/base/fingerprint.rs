//! This module says what a file was made from, in the form that a sink stores until the next build.
//!
//! It is published in the output folder's manifest, so nothing in it may depend on a secret.

use bestiary_core::Text;
use serde::{Deserialize, Serialize};

/// A fingerprint stands for all that one file was made from. Files with the same fingerprint and
/// path have the same bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    /// This is a hash of the file's inputs, its look-ups, and what each of those found.
    pub digest: u128,
    /// This lists what the file looked up while it was made, in sorted order.
    pub lookups: Vec<Lookup>,
}

/// A look-up is one question that a page asked about the rest of the compendium.
///
/// A question that found nothing is stored without its words, since a theme may ask for a secret.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lookup {
    /// It asked for the link to the entry or ruleset with this id.
    Link(Text),
    /// It asked for a link, and no entry or ruleset had that id.
    MissingLink,
    /// It asked which entries have this thing of a ruleset.
    Holders { ruleset: Text, topic: Text, name: Text, crew_type: Option<Text> },
    /// It asked which entries have a thing, and none did.
    MissingHolders,
    /// It asked which file the entry with this id was written in.
    File(Text),
}
