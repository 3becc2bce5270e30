//! Text in; validated entries and diagnostics out.
//!
//! Load a [`Project`], then [`check`] it. This crate touches no files, clock, environment, network
//! or terminal: its caller hands it a [`ReadFile`].

mod about;
pub mod assist;
mod bounds;
mod check;
mod config;
pub mod crews;
mod diagnostic;
pub mod encounters;
mod entry;
mod facts;
pub mod forms;
pub mod grunts;
mod id;
pub mod image;
pub mod keys;
pub mod keywords;
pub mod limits;
pub mod names;
mod pages;
mod path;
mod phrase;
mod project;
pub mod prose;
mod read;
mod resolve;
mod rule;
mod ruleset;
pub mod schema;
mod sheet;
mod source;
pub mod starter;
pub mod two_d20;
mod verdict;
pub mod wording;

pub use bounds::Bounds;
pub use check::{Outcome, Request, Summary, check, trial};
pub use config::{Config, Paper};
pub use diagnostic::{Diagnostic, Edit, Fix, Related, Severity};
pub use entry::{
    About, Audience, Block, Citation, Compendium, Entry, PageNumber, Portrait, Rules, Ruleset,
    Waiver, Withheld,
};
pub use facts::{Difference, Fact, differences};
pub use id::Id;
pub use image::Image;
pub use path::{FileStart, ProjectPath, ReadFile};
pub use project::Project;
pub use resolve::Loadouts;
pub use rule::{Rule, Strictness};
pub use source::{FileId, Position, Source, Span};

/// Immutable text that is cheap to clone.
pub type Text = smol_str::SmolStr;
