//! What a sweep is: its family, its questions and its shards.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::family::{Family, is_name};

/// An expression with a name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    /// Its own text, unless it was given another name.
    pub name: String,
    pub(crate) expression: String,
}

impl Column {
    pub(crate) fn new(text: &str) -> Self {
        let (name, expression) = text
            .split_once('=')
            .filter(|(name, rest)| {
                is_name(name.trim()) && !rest.starts_with('=') && !rest.contains([';', '\n'])
            })
            .unwrap_or((text, text));
        Self { name: name.trim().into(), expression: expression.trim().into() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Top {
    pub(crate) count: usize,
    /// The index of the column.
    pub(crate) by: usize,
}

/// All that fixes a sweep's results. Two sweeps are the same if these are equal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Definition {
    pub(crate) family: Family,
    pub(crate) define: Option<String>,
    pub(crate) columns: Vec<Column>,
    #[serde(rename = "where")]
    pub(crate) filter: Option<String>,
    pub(crate) top: Option<Top>,
    pub(crate) histograms: Vec<Column>,
    /// The positions, before any are left out.
    pub(crate) size: u64,
    pub(crate) shard_size: u64,
}

impl Definition {
    /// The columns. A sweep with none keeps no rows.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// Whether only the top rows are kept.
    pub fn has_top(&self) -> bool {
        self.top.is_some()
    }

    /// How many shards there are.
    pub fn shards(&self) -> u64 {
        self.size.div_ceil(self.shard_size)
    }

    /// The indexes of a shard's positions, from 0.
    pub(crate) fn indexes(&self, shard: u64) -> Range<u64> {
        let end = |shard: u64| shard.saturating_mul(self.shard_size).min(self.size);
        end(shard.saturating_sub(1))..end(shard)
    }

    /// What is wrong with a definition that was read from a file, if anything is.
    pub(crate) fn fault(&self) -> Option<&'static str> {
        let is_sound =
            self.shard_size > 0 && self.top.is_none_or(|top| top.by < self.columns.len());
        (!is_sound).then_some("its definition is damaged")
    }

    /// The first way in which another sweep differs from this one.
    pub(crate) fn difference(&self, other: &Self) -> Option<&'static str> {
        let differences = [
            (self.family != other.family, "family"),
            (self.define != other.define, "definitions"),
            (self.columns != other.columns, "columns"),
            (self.filter != other.filter, "filter"),
            (self.top != other.top, "top rows"),
            (self.histograms != other.histograms, "histograms"),
            (self != other, "shards"),
        ];
        differences.into_iter().find_map(|(differs, what)| differs.then_some(what))
    }
}
