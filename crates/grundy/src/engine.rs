//! The state that every computation works in.

use std::any::Any;
use std::collections::VecDeque;
use std::fmt;
use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;

use crate::budget::{Budget, Stop};
use crate::form::{Algebra, Caches, Form, Store};
use crate::heap::{HeapRule, Sequence};
use crate::rules::WythoffTable;
use crate::search::outcome::Outcomes;
use crate::search::{self, Part, Space, Table};
use crate::theory::Thermography;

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
    pub(crate) outcomes: Option<Box<Outcomes>>,
    /// Impartial games need none of this.
    memory: Option<Box<Memory>>,
    /// The walls that temperatures and means have needed.
    pub(crate) thermography: Thermography,
    pub(crate) wythoff: WythoffTable,
}

struct Memory {
    store: Arc<Store>,
    /// The calling thread's, and then each helper's.
    caches: Vec<Caches>,
    cache_buckets: usize,
    tables: Arc<Mutex<Tables>>,
}

/// The tables of values, which siblings share.
#[derive(Default)]
struct Tables {
    named: HashMap<TableName, Arc<Table>>,
    /// The boards that have had a table of their own of late, each described in full.
    boards: VecDeque<(TableName, Vec<u64>)>,
    boards_seen: usize,
}

/// A ruleset, and numbers that fix what its keys mean.
pub(crate) type TableName = (&'static str, [usize; 2]);

impl Memory {
    fn new(cache_buckets: usize) -> Box<Self> {
        let caches = vec![Caches::new(cache_buckets)];
        Box::new(Self { store: Arc::default(), caches, cache_buckets, tables: Arc::default() })
    }

    fn tables(&self) -> MutexGuard<'_, Tables> {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner)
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

    /// How many threads searches may use.
    pub fn threads(&self) -> usize {
        self.helpers + 1
    }

    /// An engine for one other thread, which shares this one's values of boards and its limits of
    /// time and memory. Only `stop` interrupts it.
    #[doc(hidden)]
    pub fn sibling(&mut self, stop: Arc<AtomicBool>) -> Self {
        let Memory { store, cache_buckets, tables, .. } = Memory::of(&mut self.memory);
        let memory =
            Memory { store: store.clone(), tables: tables.clone(), ..*Memory::new(*cache_buckets) };
        Self { memory: Some(Box::new(memory)), ..Self::new(self.budget.for_helper(stop)) }
    }

    pub(crate) fn algebra(&mut self) -> Algebra<'_> {
        let memory = Memory::of(&mut self.memory);
        Algebra::new(&memory.store, &mut memory.caches[0], &mut self.budget)
    }

    /// The value of `part`, by search. Searches with one `name` share their table; one with none
    /// has its own.
    pub(crate) fn search<S: Space>(
        &mut self,
        space: &S,
        part: &Part<S>,
        name: Option<TableName>,
    ) -> Result<Form, Stop> {
        let table = self.value_table(name, part.key.as_ref().len());
        let is_large = space.size(&part.state) >= S::WORTH_THREADS;
        let (store, caches, budget) = self.for_threads(if is_large { self.threads() } else { 1 });
        search::run(space, part, &table, store, caches, budget)
    }

    /// The table of values with this name, or a new one.
    pub(crate) fn value_table(&mut self, name: Option<TableName>, key_words: usize) -> Arc<Table> {
        let new = || Arc::new(Table::new(key_words));
        let tables = &mut Memory::of(&mut self.memory).tables().named;
        name.map_or_else(new, |name| tables.entry(name).or_insert_with(new).clone())
    }

    /// The name of a table whose keys mean something on just the board that `board` describes. The
    /// last few such tables are kept.
    pub(crate) fn table_of(&mut self, ruleset: &'static str, board: Vec<u64>) -> TableName {
        let Tables { named, boards, boards_seen } = &mut *Memory::of(&mut self.memory).tables();
        if let Some((name, _)) =
            boards.iter().find(|(name, own)| name.0 == ruleset && *own == board)
        {
            return *name;
        }
        *boards_seen += 1;
        let name = (ruleset, [usize::MAX, *boards_seen]);
        boards.push_back((name, board));
        if boards.len() > 4 {
            boards.pop_front().and_then(|(oldest, _)| named.remove(&oldest));
        }
        name
    }

    /// The store, the caches of so many threads, and the budget.
    pub(crate) fn for_threads(
        &mut self,
        threads: usize,
    ) -> (&Arc<Store>, &mut [Caches], &mut Budget) {
        let memory = Memory::of(&mut self.memory);
        while memory.caches.len() < threads {
            memory.caches.push(Caches::new(memory.cache_buckets));
        }
        (&memory.store, &mut memory.caches[..threads], &mut self.budget)
    }

    /// Frees the tables of values and the caches. The values themselves stay.
    pub(crate) fn forget_tables(&mut self) {
        let memory = Memory::of(&mut self.memory);
        memory.tables().named.clear();
        memory.caches = vec![Caches::new(memory.cache_buckets)];
    }

    /// The result of `work`, or `None` if it needs more than about so many steps.
    pub(crate) fn attempt<T>(
        &mut self,
        steps: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let attempt = self.budget.begin_attempt(steps);
        let result = work(self);
        self.budget.end_attempt(attempt, result)
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("budget", &self.budget).finish_non_exhaustive()
    }
}
