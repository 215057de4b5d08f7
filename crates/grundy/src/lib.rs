//! A combinatorial game theory engine.

mod board;
mod budget;

pub use board::{Edges, Naturals, Vertex};
pub use budget::{Budget, Limit, Stop};
pub use dashu_int::{IBig, UBig};
