//! The state that every computation works in.

use crate::budget::Budget;

/// Computes values and winning moves, within a [`Budget`].
///
/// ```
/// use grundy::{Engine, Outcome, rules::nim};
///
/// let mut engine = Engine::default();
/// assert_eq!(engine.outcome(&nim([1, 2, 3]))?, Outcome::Previous);
/// # Ok::<(), grundy::Stop>(())
/// ```
#[derive(Debug, Default)]
pub struct Engine {
    pub(crate) budget: Budget,
}

impl Engine {
    /// An engine that keeps to `budget`.
    pub fn new(budget: Budget) -> Self {
        Self { budget }
    }

    /// The budget, to spend from or to replace.
    #[inline]
    pub fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }
}
