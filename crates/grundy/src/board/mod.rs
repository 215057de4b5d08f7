//! What games are played on: lists of heaps, and graphs.

mod edges;
mod naturals;
mod prefetch;
mod rooted;

pub use edges::{Edges, Vertex};
pub use naturals::Naturals;
pub(crate) use prefetch::{AHEAD, prefetch};
pub(crate) use rooted::{Role, Rooted};
