//! What a game must say about itself to be part of a sum.

use std::fmt;
use std::hash::Hash;

use super::{Detail, Moves, Position};
use crate::budget::Stop;
use crate::engine::Engine;
use crate::explanation::Section;
use crate::value::{Nimber, Player, Value};

/// A position of one game. It prints as a program that reads back.
///
/// `moves` and `play` are the rules. `value` and `moves_to` must agree with them; the law suite
/// checks that they do.
pub(crate) trait Ruleset: fmt::Display + Send + Sync + Sized + 'static {
    /// A move, named on the position as the user wrote it.
    type Move: Clone + Eq + Hash;

    /// The ruleset's name in the language.
    fn name(&self) -> &'static str;

    /// Every move of `player`.
    fn moves(&self, player: Player, engine: &mut Engine) -> Result<Moves<'_, Self::Move>, Stop>;

    /// The position after a move.
    fn play(&self, mv: &Self::Move) -> Position;

    /// Writes a move in the game's own words.
    fn describe(&self, mv: &Self::Move, f: &mut fmt::Formatter<'_>) -> fmt::Result;

    /// A move as fields for a program to read.
    fn detail(&self, mv: &Self::Move) -> Detail;

    /// The position's value.
    fn value(&self, engine: &mut Engine) -> Result<Value, Stop>;

    /// Every move from this impartial position, whose value is `_from`, to the value `to`, in the
    /// order of `moves`. By default each move is tried.
    fn moves_to(
        &self,
        _from: &Nimber,
        to: &Nimber,
        engine: &mut Engine,
    ) -> Result<Moves<'_, Self::Move>, Stop> {
        let mut found = Vec::new();
        for mv in self.moves(Player::Left, engine)? {
            if self.play(&mv).value(engine)?.as_nimber() == Some(to) {
                found.push(mv);
            }
        }
        Ok(found.into())
    }

    /// Says why the position has its value, and how to reach `goal` if the sum can be won.
    fn explain(
        &self,
        goal: Option<&Nimber>,
        out: &mut Section,
        engine: &mut Engine,
    ) -> Result<(), Stop>;
}
