//! The players, and who wins.

use std::fmt;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// The player who likes positive values.
    Left,
    /// The player who likes negative values.
    Right,
}

/// Who wins with best play. It prints as its letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// `N`: whoever moves first wins.
    Next,
    /// `P`: whoever moves first loses.
    Previous,
}

impl Outcome {
    /// Whether `player` wins when moving first.
    #[inline]
    pub fn wins_first(self, _player: Player) -> bool {
        self == Self::Next
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Next => "N",
            Self::Previous => "P",
        })
    }
}
