//! What games are played on: lists of heaps, graphs and grids.

mod bits;
mod colour;
mod edges;
mod grid;
mod naturals;
mod prefetch;
mod rooted;

pub(crate) use bits::Bits;
pub use colour::Colour;
pub use edges::{Edges, Vertex};
pub use grid::Symmetry;
pub(crate) use grid::{Grid, Misdrawn};
pub use naturals::Naturals;
pub(crate) use prefetch::{AHEAD, prefetch};
pub(crate) use rooted::{Role, Rooted};
