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
mod chart;
#[cfg(test)]
mod chart_tests;
mod figure;
mod game_tree;
mod number_tree;
mod plot;
mod svg;
mod thermograph;
mod tikz;

pub use edit::{Edit, edits};
pub use figure::Figure;
pub use sum::position;
pub use terminal::terminal;
pub use game_tree::game_tree;
pub use number_tree::number_tree;
pub use plot::{sequence, table};
pub use thermograph::thermograph;
