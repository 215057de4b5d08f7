//! What games are played on: lists of heaps, and graphs.

mod edges;
mod naturals;

pub use edges::{Edges, Vertex};
pub use naturals::Naturals;
