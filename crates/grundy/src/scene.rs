//! What a position looks like, apart from any layout.
//!
//! The things that a move can point at are spots. Their names count from 1.

use crate::board::{Colour, Naturals, Vertex};

/// A larger graph or grid is only summed up.
pub(crate) const MOST_EDGES: usize = 150;
pub(crate) const MOST_CELLS: usize = 900;

pub(crate) enum Scene {
    /// Heaps side by side. Heap i is the spot `h{i}`, and its stone k from the bottom `h{i}s{k}`.
    Heaps(Naturals),
    /// The same, on steps that rise from the first.
    Steps(Naturals),
    /// The places of the heads in a row of coins. The coin at place k is `c{k}`.
    Coins(Naturals),
    Graph(Graph),
    /// Rows of cells, as they are typed. A cell is `r{row}c{column}`.
    Grid {
        columns: usize,
        cells: Vec<u8>,
    },
    /// The position's own text, which is the spot `t`.
    Text,
    /// Words in the place of what is too large to draw. They are the spot `t`.
    Summary(String),
}

/// Vertex i is the spot `v{i}`, and edge i the spot `e{i}`.
#[derive(Clone, Default)]
pub(crate) struct Graph {
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) edges: Vec<Edge>,
    /// The vertices that stand on the ground.
    pub(crate) roots: Vec<usize>,
    /// Whether each edge points from its first end to its second.
    pub(crate) is_directed: bool,
    /// The vertex of each token.
    pub(crate) tokens: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    /// Indexes of vertices.
    pub(crate) ends: [usize; 2],
    /// `None` in a game without colours.
    pub(crate) colour: Option<Colour>,
}
