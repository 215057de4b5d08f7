//! Pictures. A ruleset describes a scene; this layer lays it out for a terminal, a file or a page.

mod edit;
mod boards;
mod figure;
mod graph;
mod layout;
mod piles;
mod plane;
mod sketch;
mod sum;
mod svg;
mod terminal;
mod tikz;

pub use edit::{Edit, edits};
pub use figure::Figure;
pub use sum::position;
pub use terminal::terminal;
