//! Pictures. A ruleset describes a scene; this layer lays it out for a terminal, a file or a page.

mod edit;
mod figure;
mod svg;
mod tikz;

pub use edit::{Edit, edits};
pub use figure::Figure;
