//! Positions: sums of components, each with its own rules.

mod component;
mod moves;
mod ruleset;

use std::fmt;
use std::ops::{Add, AddAssign};

use itertools::Itertools;
use smallvec::SmallVec;

pub use component::Component;
pub(crate) use moves::{Detail, Moves};
pub use moves::{Field, Move};
pub(crate) use ruleset::Ruleset;

use crate::budget::Stop;
use crate::engine::Engine;
use crate::value::{Nimber, Player, Value};

/// A sum of games, as written. A move is a move in any one of its components.
///
/// It prints as a program that reads back. Clones share their components.
///
/// ```
/// use grundy::rules::{nim, staircase};
///
/// let position = nim([1, 2]) + staircase([0, 3]);
/// assert_eq!(position.to_string(), "nim(1, 2) + staircase(0, 3)");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Position {
    components: SmallVec<[Component; 2]>,
}

impl Position {
    #[inline]
    pub(crate) fn of(rules: impl Ruleset) -> Self {
        let mut components = SmallVec::new();
        components.push(Component::new(rules));
        Self { components }
    }

    /// The summands.
    #[inline]
    pub fn components(&self) -> &[Component] {
        &self.components
    }

    /// The value of a sum is the sum of the values.
    #[inline]
    pub(crate) fn value(&self, engine: &mut Engine) -> Result<Value, Stop> {
        if let [only] = self.components() {
            return only.value(engine);
        }
        let mut total = Nimber::ZERO;
        for component in &self.components {
            total += &component.value(engine)?.into_nimber();
        }
        Ok(total.into())
    }

    /// Every move that `player` has, winning or not, component by component.
    ///
    /// # Errors
    /// The limit of the engine's budget that was reached.
    pub fn moves<'a>(
        &'a self,
        player: Player,
        engine: &mut Engine,
    ) -> Result<impl Iterator<Item = Move<'a>> + use<'a>, Stop> {
        let moves_in = |(index, component): (usize, &'a Component)| {
            let steps = component.moves(player, engine)?;
            Ok(steps.map(move |step| Move::new(self, index, None, step)))
        };
        self.components.iter().enumerate().map(moves_in).try_collect().map(Moves::chain)
    }

    /// This position with one component replaced.
    fn replace(&self, index: usize, by: Self) -> Self {
        let (before, after) = (&self.components[..index], &self.components[index + 1..]);
        let components = before.iter().cloned().chain(by.components).chain(after.iter().cloned());
        Self { components: components.collect() }
    }
}

impl Add for Position {
    type Output = Self;

    #[inline]
    fn add(mut self, other: Self) -> Self {
        self += other;
        self
    }
}

impl AddAssign for Position {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.components.extend(other.components);
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.components.is_empty() {
            return f.write_str("0");
        }
        write!(f, "{}", self.components.iter().format(" + "))
    }
}
