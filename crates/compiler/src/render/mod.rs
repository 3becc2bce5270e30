//! Turning templates and prose into text, in the same way for every format.

pub(crate) mod credits;
mod environment;
pub(crate) mod filters;
mod inputs;
pub(crate) mod prose;
mod renderer;
mod shortcuts;
pub(crate) mod variables;

pub(crate) use renderer::Renderer;
