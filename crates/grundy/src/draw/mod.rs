//! Pictures. A ruleset describes a scene; this layer lays it out for a terminal, a file or a page.

mod chart;
mod figure;
mod svg;
mod thermograph;
mod tikz;

pub use figure::Figure;
pub use thermograph::thermograph;
