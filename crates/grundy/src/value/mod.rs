//! The values of games, and what they say about the winner.

mod nimber;
mod outcome;

use std::fmt;

pub use nimber::Nimber;
pub use outcome::{Outcome, Player};

/// The value of a game: all that matters about it in any sum. It prints in a form that reads back.
///
/// ```
/// use grundy::{Nimber, Outcome, Value};
///
/// let value = Value::from(Nimber::from(3));
/// assert_eq!((value.to_string(), value.outcome()), ("*3".to_owned(), Outcome::Next));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Value(Nimber);

impl Value {
    /// The nimber that this value is, if it is one.
    #[inline]
    pub fn as_nimber(&self) -> Option<&Nimber> {
        Some(&self.0)
    }

    /// Who wins a game of this value.
    #[inline]
    pub fn outcome(&self) -> Outcome {
        if self.0.is_zero() { Outcome::Previous } else { Outcome::Next }
    }

    /// The value of a game that is known to be impartial.
    #[inline]
    pub(crate) fn into_nimber(self) -> Nimber {
        self.0
    }
}

impl From<Nimber> for Value {
    #[inline]
    fn from(nimber: Nimber) -> Self {
        Self(nimber)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
