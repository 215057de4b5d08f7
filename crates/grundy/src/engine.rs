//! The state that every computation works in.

use std::any::Any;
use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;

use foldhash::HashMap;

use crate::budget::{Budget, Stop};
use crate::form::{Algebra, Caches, Form, Store};
use crate::heap::{HeapRule, Sequence};
use crate::rules::WythoffTable;
use crate::search::{self, Part, Space, Table};

/// Computes values and winning moves, within a [`Budget`]. It remembers what it has worked out.
///
/// ```
/// use grundy::{Engine, Outcome, rules::nim};
///
/// let mut engine = Engine::default();
/// assert_eq!(engine.outcome(&nim([1, 2, 3]))?, Outcome::Previous);
/// # Ok::<(), grundy::Stop>(())
/// ```
#[derive(Default)]
pub struct Engine {
    pub(crate) budget: Budget,
    /// The threads that may help the calling one.
    helpers: usize,
    pub(crate) sequences: HashMap<HeapRule, Sequence>,
    /// The tables of searches for nimbers, each with its own type of key.
    pub(crate) findings: HashMap<TableName, Box<dyn Any + Send + Sync>>,
    /// Impartial games need none of this.
    memory: Option<Box<Memory>>,
    pub(crate) wythoff: WythoffTable,
}

struct Memory {
    store: Arc<Store>,
    /// The calling thread's, and then each helper's.
    caches: Vec<Caches>,
    cache_buckets: usize,
    tables: HashMap<TableName, Arc<Table>>,
}

/// A ruleset, and numbers that fix what its keys mean.
pub(crate) type TableName = (&'static str, [usize; 2]);

impl Memory {
    fn new(cache_buckets: usize) -> Box<Self> {
        let caches = vec![Caches::new(cache_buckets)];
        Box::new(Self { store: Arc::default(), caches, cache_buckets, tables: HashMap::default() })
    }

    fn of(memory: &mut Option<Box<Self>>) -> &mut Self {
        memory.get_or_insert_with(|| Self::new(1 << 30))
    }
}

impl Engine {
    /// An engine that keeps to `budget`, on one thread.
    pub fn new(budget: Budget) -> Self {
        Self { budget, ..Self::default() }
    }

    /// Lets searches use this many threads. The answers do not depend on it.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { helpers: threads.get().min(256) - 1, ..self }
    }

    /// An engine that forgets nearly everything.
    #[cfg(test)]
    pub(crate) fn with_tiny_caches(self) -> Self {
        Self { memory: Some(Memory::new(2)), ..self }
    }

    /// The budget, to spend from or to replace.
    #[inline]
    pub fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    pub(crate) fn threads(&self) -> usize {
        self.helpers + 1
    }

    pub(crate) fn algebra(&mut self) -> Algebra<'_> {
        let memory = Memory::of(&mut self.memory);
        Algebra::new(&memory.store, &mut memory.caches[0], &mut self.budget)
    }

    /// The value of `part`, by search. Searches with one `name` share their table; one with none
    /// has its own. Other threads help only if the part `is_large`.
    pub(crate) fn search<S: Space>(
        &mut self,
        space: &S,
        part: &Part<S>,
        name: Option<TableName>,
        is_large: bool,
    ) -> Result<Form, Stop> {
        let memory = Memory::of(&mut self.memory);
        let new_table = || Arc::new(Table::new(part.key.as_ref().len()));
        let table = match name {
            Some(name) => memory.tables.entry(name).or_insert_with(new_table).clone(),
            None => new_table(),
        };
        let threads = 1 + if is_large { self.helpers } else { 0 };
        while memory.caches.len() < threads {
            memory.caches.push(Caches::new(memory.cache_buckets));
        }
        search::run(
            space,
            part,
            &table,
            &memory.store,
            &mut memory.caches[..threads],
            &mut self.budget,
        )
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("budget", &self.budget).finish_non_exhaustive()
    }
}
