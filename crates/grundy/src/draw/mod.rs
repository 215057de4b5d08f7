//! Pictures. A ruleset describes a scene; this layer lays it out for a terminal, a file or a page.

mod figure;
mod svg;
mod tikz;

pub use figure::Figure;
