//! Limits of time, memory and size, and the reasons for which work stops.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Why work ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The flag given to [`Budget::with_interrupt`] was raised.
    #[error("interrupted")]
    Interrupted,
    /// The time given to [`Budget::with_timeout`] ran out.
    #[error("the time limit was reached")]
    Time,
    /// The work needs more memory than [`Budget::with_memory`] allows.
    #[error("the memory limit was reached")]
    Memory,
    /// Something is larger than the engine can represent.
    #[error("{0}")]
    Size(Limit),
    /// A heap is too large to compute up to, and its rule has no proven period.
    #[error(
        "no period is proven ({searched} values searched), so this heap needs the value of every \
         smaller one: about 10^{power} values, of at least a byte each"
    )]
    #[non_exhaustive]
    NoPeriod {
        /// How many values were searched for a period.
        searched: u64,
        /// The power of ten that is nearest to the heap.
        power: u32,
    },
    /// What was asked has no answer, or none that the engine can write; this says why.
    #[error("{0}")]
    Undefined(&'static str),
}

/// A fixed limit of size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The binary digits of one number.
    Bits,
    /// The items of one list, the edges of one graph, or the parts of one sum.
    Items,
    /// One player's options in a canonical form.
    Options,
    /// The options of a nimber that a canonical form has to list.
    Stars,
    /// The ups or the units of an integer that a function has to take one by one.
    Depth,
    /// The gibibytes of canonical forms in one engine.
    Forms,
    /// The cells of a grid.
    Cells,
    /// The cells or edges of one connected part of a position that is searched.
    Searched,
    /// The moves that the search of a user's rule may go deep.
    Moves,
    /// The same, among negative numbers, where a rule has most likely missed its end.
    Fall,
    /// How deep a user's functions may call each other.
    Calls,
    /// The terms of a surreal number's normal form.
    Terms,
    /// How deep the exponents of omega nest.
    Tower,
    /// The binary digits of the numbers by which normal forms are brought to lowest terms.
    Factored,
    /// A heap of Wythoff's game whose value is searched.
    Wythoff,
    /// The tokens of a heap whose winning splits in three are counted.
    Triples,
    /// The independent bits of the Grundy values that losing sums are counted over.
    Rank,
}

impl Limit {
    /// The largest size allowed.
    pub const fn most(self) -> usize {
        match self {
            Self::Bits => 1 << 24,
            Self::Items => 1_000_000_000,
            Self::Options => 16_000,
            Self::Stars => 256,
            Self::Depth => 1_000_000,
            Self::Forms => 32,
            Self::Cells => 1 << 22,
            Self::Searched => 2048,
            Self::Moves => 20_000_000,
            Self::Fall => 1_000_000,
            Self::Calls => 100_000,
            Self::Terms => 100_000,
            Self::Tower => 100,
            Self::Rank => 26,
            Self::Factored => 1 << 21,
            Self::Wythoff => 1 << 13,
            Self::Triples => 1_000_000,
        }
    }

    /// Accepts a size within the limit.
    ///
    /// # Errors
    /// [`Stop::Size`] if `size` is past the limit.
    #[doc(hidden)]
    pub fn check(self, size: usize) -> Result<(), Stop> {
        if size <= self.most() { Ok(()) } else { Err(Stop::Size(self)) }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let most = self.most();
        match self {
            Self::Bits => write!(f, "a number may have at most {most} binary digits"),
            Self::Items => write!(f, "a list, graph or sum may have at most {most} items"),
            Self::Options => write!(f, "a canonical form may have at most {most} options a side"),
            Self::Stars => {
                write!(f, "the options of a nimber are written out only up to *{most}")
            }
            Self::Depth => write!(f, "this function follows a game at most {most} moves deep"),
            Self::Forms => write!(f, "an engine holds at most {most} GiB of canonical forms"),
            Self::Cells => write!(f, "a grid may have at most {most} cells"),
            Self::Searched => {
                write!(
                    f,
                    "a part that is searched may have at most {most} edges, or span as many cells with one column added"
                )
            }
            Self::Wythoff => write!(
                f,
                "values of wythoff are searched for heaps of at most {most}; past that, only who \
                 wins a pair alone is known"
            ),
            Self::Triples => {
                write!(
                    f,
                    "winning splits in three are counted for at most {most} tokens; the winner alone needs no count: use --moves 0"
                )
            }
            Self::Moves => write!(f, "a rule is followed at most {most} moves deep"),
            Self::Fall => {
                write!(f, "a rule is followed at most {most} moves into negative numbers")
            }
            Self::Calls => write!(f, "functions may call each other at most {most} deep"),
            Self::Rank => {
                write!(f, "the values that are counted may have at most {most} independent bits")
            }
            Self::Terms => write!(f, "a normal form may have at most {most} terms"),
            Self::Tower => write!(f, "the exponents of omega may nest at most {most} deep"),
            Self::Factored => write!(
                f,
                "the exponents of these normal forms are too many or too far apart: their common \
                 factors are sought with numbers of at most {most} binary digits"
            ),
        }
    }
}

/// Steps of work between two looks at the clock.
const STEPS: usize = 4096;
/// The least time between two readings of the memory gauge, which may cost a system call.
const GAUGE_PERIOD: Duration = Duration::from_millis(4);
/// A smaller allocation is left for the next reading of the gauge to find.
const LARGE_ALLOCATION: usize = 1 << 20;

/// How much time and memory work may take. The default has no limits.
///
/// ```
/// use std::time::Duration;
/// use grundy::{Budget, Stop};
///
/// let mut budget = Budget::default().with_timeout(Duration::ZERO);
/// assert_eq!(budget.spend(1_000_000), Err(Stop::Time));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Budget {
    steps_left: usize,
    /// The steps that will have been taken when none are left.
    steps_granted: u64,
    /// The step at which the present attempt is given up.
    last_step: Option<u64>,
    deadline: Option<Instant>,
    interrupt: Option<Arc<AtomicBool>>,
    watch: Option<fn() -> bool>,
    memory: Option<Memory>,
    listener: Option<Listener>,
}

/// Work that has only so many steps, and the last step of the attempt that it is part of.
pub(crate) struct Attempt {
    last_step: u64,
    outer: Option<u64>,
}

/// The limits of time and memory, before part of each was held back.
pub(crate) struct Held(Option<Instant>, Option<usize>);

/// How far long work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is counted, in the plural.
    pub unit: &'static str,
    /// How many are done.
    pub done: u64,
}

impl Progress {
    /// So many of `unit` are done.
    #[doc(hidden)]
    pub fn new(unit: &'static str, done: u64) -> Self {
        Self { unit, done }
    }
}

#[derive(Clone)]
struct Listener(Arc<dyn Fn(Option<Progress>) + Send + Sync>);

impl fmt::Debug for Listener {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Listener")
    }
}

#[derive(Clone, Debug)]
struct Memory {
    limit: usize,
    gauge: fn() -> usize,
    next_reading: Instant,
}

impl Budget {
    /// Stops work once `timeout` has passed, counted from now.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(timeout), ..self }
    }

    /// Stops work that would take the bytes in use, as `gauge` reports them, past `limit`.
    #[must_use]
    pub fn with_memory(self, limit: usize, gauge: fn() -> usize) -> Self {
        let next_reading = Instant::now() + GAUGE_PERIOD;
        Self { memory: Some(Memory { limit, gauge, next_reading }), ..self }
    }

    /// Stops work once another thread, or a signal handler, raises `flag`.
    #[must_use]
    pub fn with_interrupt(self, flag: Arc<AtomicBool>) -> Self {
        Self { interrupt: Some(flag), ..self }
    }

    /// Stops work, as if interrupted, once `watch` returns true. It is asked thousands of times a
    /// second, and only on the thread that started the work.
    #[must_use]
    pub fn with_watch(self, watch: fn() -> bool) -> Self {
        Self { watch: Some(watch), ..self }
    }

    /// Calls `listener` now and then during long work, and with `None` when that ends.
    #[must_use]
    pub fn with_progress(
        self,
        listener: impl Fn(Option<Progress>) + Send + Sync + 'static,
    ) -> Self {
        Self { listener: Some(Listener(Arc::new(listener))), ..self }
    }

    /// Tells the listener how far long work has come, or with `None` that it has ended.
    #[doc(hidden)]
    pub fn report(&self, progress: Option<Progress>) {
        self.listener.iter().for_each(|listener| listener.0(progress));
    }

    /// The budget of a helping thread, which stops once `finished` is raised.
    pub(crate) fn for_helper(&self, finished: Arc<AtomicBool>) -> Self {
        Self { listener: None, watch: None, last_step: None, ..self.clone() }
            .with_interrupt(finished)
    }

    /// The steps that have been taken.
    #[inline]
    pub(crate) fn steps(&self) -> u64 {
        self.steps_granted - self.steps_left as u64
    }

    /// Accounts for steps, and leaves the limits to the next [`Self::tick`].
    #[inline(always)]
    pub(crate) fn charge(&mut self, steps: usize) {
        self.steps_left = self.steps_left.saturating_sub(steps);
    }

    /// Interrupts work after about so many steps, until [`Self::end_attempt`].
    pub(crate) fn begin_attempt(&mut self, steps: u64) -> Attempt {
        let (outer, last_step) = (self.last_step, self.steps().saturating_add(steps));
        self.last_step = Some(last_step.min(outer.unwrap_or(u64::MAX)));
        Attempt { outer, last_step }
    }

    /// The result of an attempt, or `None` if it ran out of steps.
    pub(crate) fn end_attempt<T>(
        &mut self,
        attempt: Attempt,
        result: Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        self.last_step = attempt.outer;
        match result {
            Err(Stop::Interrupted) if self.steps() > attempt.last_step => {
                self.poll().map(|()| None)
            }
            result => result.map(Some),
        }
    }

    /// Holds back half of the time that is left and a quarter of the memory, until
    /// [`Self::release`].
    pub(crate) fn hold_back(&mut self) -> Held {
        let held = Held(self.deadline, self.memory.as_ref().map(|memory| memory.limit));
        if let Some(deadline) = &mut self.deadline {
            *deadline -= deadline.saturating_duration_since(Instant::now()) / 2;
        }
        if let Some(memory) = &mut self.memory {
            memory.limit -= memory.limit / 4;
        }
        held
    }

    pub(crate) fn release(&mut self, Held(deadline, limit): Held) {
        self.deadline = deadline;
        self.memory.iter_mut().zip(limit).for_each(|(memory, limit)| memory.limit = limit);
    }

    /// Accounts for one step, unless it is time for [`Self::tick`] to look at the limits.
    #[inline(always)]
    pub(crate) fn is_due(&mut self) -> bool {
        self.steps_left.checked_sub(1).map(|left| self.steps_left = left).is_none()
    }

    /// Accounts for one step of a loop.
    ///
    /// # Errors
    /// The limit that has been reached.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Stop> {
        self.spend(1)
    }

    /// Accounts for several steps at once.
    ///
    /// # Errors
    /// The limit that has been reached.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        match self.steps_left.checked_sub(steps) {
            Some(left) => {
                self.steps_left = left;
                Ok(())
            }
            None => self.poll(),
        }
    }

    /// Asks for room for `count` items of type `T`, before allocating it.
    ///
    /// # Errors
    /// [`Stop::Memory`] if they do not fit.
    #[inline]
    pub fn reserve<T>(&mut self, count: usize) -> Result<(), Stop> {
        let bytes = count.saturating_mul(size_of::<T>());
        if bytes < LARGE_ALLOCATION {
            self.spend(bytes / 64)
        } else if self.free_memory() < bytes {
            Err(Stop::Memory)
        } else {
            Ok(())
        }
    }

    /// The bytes that may still be allocated.
    fn free_memory(&self) -> usize {
        match &self.memory {
            Some(memory) => memory.limit.saturating_sub((memory.gauge)()),
            None => isize::MAX.unsigned_abs(),
        }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stop> {
        self.steps_left = 0;
        if self.interrupt.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
            || self.watch.is_some_and(|watch| watch())
            || self.last_step.is_some_and(|last| self.steps_granted > last)
        {
            return Err(Stop::Interrupted);
        }
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Stop::Time);
        }
        if let Some(memory) = &mut self.memory
            && Instant::now() >= memory.next_reading
        {
            if (memory.gauge)() > memory.limit {
                return Err(Stop::Memory);
            }
            memory.next_reading = Instant::now() + GAUGE_PERIOD;
        }
        self.steps_left = STEPS;
        self.steps_granted += STEPS as u64;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interrupt_stops_every_later_step() {
        let flag = Arc::new(AtomicBool::new(false));
        let mut budget = Budget::default().with_interrupt(flag.clone());
        assert_eq!(budget.spend(2 * STEPS), Ok(()));
        flag.store(true, Ordering::Relaxed);
        assert_eq!(budget.spend(2 * STEPS), Err(Stop::Interrupted));
        assert_eq!(budget.tick(), Err(Stop::Interrupted));
    }

    #[test]
    fn memory_is_refused_before_it_is_allocated() {
        let mut budget = Budget::default().with_memory(10 << 20, || 4 << 20);
        assert_eq!(budget.reserve::<u8>(5 << 20), Ok(()));
        assert_eq!(budget.reserve::<u64>(1 << 20), Err(Stop::Memory));
        assert_eq!(Budget::default().reserve::<u64>(usize::MAX), Err(Stop::Memory));
    }
}
