//! What goes to a worker, and what comes back.

use serde::{Deserialize, Serialize};

/// One shard, to be worked out.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Task {
    /// The shard's number, from 1.
    pub shard: u64,
    /// Its graphs, if the family is of graphs.
    pub(crate) graphs: Vec<String>,
}

/// All that a shard found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// Its number, from 1.
    pub shard: u64,
    pub(crate) positions: u64,
    pub(crate) matches: u64,
    pub(crate) rows: Vec<Row>,
    /// The index of a histogram, a value, and how many matches have it.
    pub(crate) counts: Vec<(usize, String, u64)>,
}

/// One position, and its columns.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Row {
    /// Its place in the family, from 1.
    pub number: u64,
    /// Its board, graph6 text, code or arguments.
    pub position: String,
    /// The value of each column, as text.
    pub cells: Vec<String>,
}
