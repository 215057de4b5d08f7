//! Pictures. A ruleset describes a scene; this layer lays it out for a terminal, a file or a page.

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

pub use figure::Figure;
pub use sum::position;
pub use terminal::terminal;
