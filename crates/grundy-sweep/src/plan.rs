//! What a sweep is: its family, its questions and its shards.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use grundy::Engine;
use grundy_lang::Error;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::family::{Family, Graphs};
use crate::shard::Task;
use crate::worker::Worker;

/// A sweep has about this many shards, unless they would be too small or too large.
const SHARDS: u64 = 1024;
const LARGEST_SHARD: u64 = 1 << 20;
/// SQLite allows a table 2,000.
const MOST_COLUMNS: usize = 1000;

/// A sweep, in the user's words.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// A ruleset's name, `octal`, or a program.
    pub family: String,
    /// A size such as `4x5`, a length, a graph6 file, a range of codes, or ranges such as `n=0..9`.
    pub over: Vec<String>,
    /// Lines of graph6, in place of a file.
    pub graphs: Option<String>,
    /// What the cells of a board may hold.
    pub cells: Option<String>,
    /// Whether boards that are reflections of each other count once.
    pub symmetric: bool,
    /// Definitions that the expressions may use.
    pub define: Option<String>,
    /// Expressions, each of which may begin with `name =`.
    pub columns: Vec<String>,
    /// The condition that a position must meet.
    pub filter: Option<String>,
    /// How many rows to keep.
    pub top: Option<usize>,
    /// The column or expression whose greatest values are kept.
    pub by: Option<String>,
    /// Expressions whose values are counted.
    pub histograms: Vec<String>,
}

/// An expression with a name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    /// Its own text, unless it was given another name.
    pub name: String,
    pub(crate) expression: String,
}

impl Column {
    fn new(text: &str) -> Self {
        let is_name = |name: &str| {
            let name = name.trim();
            name.starts_with(char::is_alphabetic)
                && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        };
        let (name, expression) = text
            .split_once('=')
            .filter(|(name, rest)| {
                is_name(name) && !rest.starts_with('=') && !rest.contains([';', '\n'])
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

/// A sweep that is ready to run.
#[derive(Debug)]
pub struct Plan {
    definition: Definition,
    graphs: Graphs,
}

impl Plan {
    /// Reads the family, and checks that every expression can be read.
    ///
    /// # Errors
    /// If the request describes no sweep.
    pub fn new(request: &Request, engine: &mut Engine) -> Result<Self, Error> {
        let (family, graphs) = Family::new(request, engine)?;
        let size = family.size().filter(|&size| size < 1 << 44).ok_or_else(|| {
            Error::input("this family has 2^44 positions or more").with_help("choose a smaller one")
        })?;
        let mut columns = request.columns.iter().map(|text| Column::new(text)).collect_vec();
        if columns.is_empty() && (request.histograms.is_empty() || request.top.is_some()) {
            columns = family.usual_columns().iter().map(|text| Column::new(text)).collect();
        }
        let top = top(request, &mut columns)?;
        let histograms = request.histograms.iter().map(|text| Column::new(text)).collect_vec();
        let shard_size = size.div_ceil(SHARDS).clamp(family.smallest_shard(), LARGEST_SHARD);
        let (define, filter) =
            (request.define.clone(), request.filter.as_deref().map(|f| f.trim().into()));
        check_names(&columns, &["number", "position"])?;
        check_names(&histograms, &[])?;
        let definition =
            Definition { family, define, columns, filter, top, histograms, size, shard_size };
        Worker::new(&definition, engine.sibling(Default::default()))?;
        Ok(Self { definition, graphs })
    }

    /// All that a [`Worker`] needs, besides its tasks.
    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    /// The work of one shard.
    pub fn task(&self, shard: u64) -> Task {
        Task { shard, graphs: self.graphs.lines(self.definition.indexes(shard)) }
    }
}

/// The rows that are kept. The expression that ranks them becomes a column, if it is none yet.
fn top(request: &Request, columns: &mut Vec<Column>) -> Result<Option<Top>, Error> {
    let count = match (request.top, &request.by) {
        (None, None) => return Ok(None),
        (None, Some(_)) => {
            return Err(Error::input("`by` ranks the rows for `top`, which is not given"));
        }
        (Some(0), _) => return Err(Error::input("`top` must be at least 1")),
        (Some(count), _) => count,
    };
    let by = request.by.as_deref().map(Column::new).map_or(0, |by| {
        let is_meant =
            |column: &Column| column.name == by.expression || column.expression == by.expression;
        columns.iter().position(is_meant).unwrap_or_else(|| {
            columns.push(by.clone());
            columns.len() - 1
        })
    });
    Ok(Some(Top { count, by }))
}

/// SQLite ignores letter case in names.
fn check_names(columns: &[Column], taken: &[&str]) -> Result<(), Error> {
    if columns.len() > MOST_COLUMNS {
        return Err(Error::input(format!("a sweep may have at most {MOST_COLUMNS} columns")));
    }
    let names = taken.iter().copied().chain(columns.iter().map(|column| &*column.name));
    match names.duplicates_by(|name| name.to_ascii_lowercase()).next() {
        Some(name) => Err(Error::input(format!("the name `{name}` is taken"))
            .with_help("give the column another, as in `heat = temperature(g)`")),
        None => Ok(()),
    }
}

/// One of several runs that share a sweep: the I-th of N takes shards I, I + N, I + 2N and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Job {
    pub(crate) first: u32,
    pub(crate) step: u32,
}

impl Job {
    pub(crate) fn has(self, shard: u64) -> bool {
        self == Self::of(shard, self.step)
    }

    /// The one of `step` jobs that has this shard.
    pub(crate) fn of(shard: u64, step: u32) -> Self {
        Self { first: ((shard - 1) % u64::from(step)) as u32 + 1, step }
    }
}

impl FromStr for Job {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let job = |(first, step): (&str, &str)| {
            Some(Self { first: first.trim().parse().ok()?, step: step.trim().parse().ok()? })
        };
        let job = text.split_once('/').and_then(job);
        job.filter(|job| (1..=job.step).contains(&job.first))
            .ok_or("expected I/N with I from 1 to N, such as 3/100")
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.first, self.step)
    }
}
