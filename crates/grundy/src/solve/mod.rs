//! Solving a sum: its value, its winner and its winning moves.

mod explain;

use std::cmp::Ordering;

use dashu_int::UBig;

use crate::budget::{Limit, Stop};
use crate::engine::Engine;
use crate::form::StarSet;
use crate::number::Nimber;
use crate::player::Player;
use crate::position::{Move, Moves, Position};
use crate::value::{Outcome, Total, Value};

impl Engine {
    /// The value of a position.
    ///
    /// # Errors
    /// The limit of the budget that was reached.
    #[inline]
    pub fn value(&mut self, position: &Position) -> Result<Value, Stop> {
        position.value(self)
    }

    /// Who wins a position.
    ///
    /// # Errors
    /// The limit of the budget that was reached.
    #[inline]
    pub fn outcome(&mut self, position: &Position) -> Result<Outcome, Stop> {
        position.total(self)?.outcome(self)
    }

    /// How `g` compares with `h`; `None` if they are confused. Neither's canonical form is needed
    /// whole, so large nimbers cost nothing.
    ///
    /// # Errors
    /// The limit of the budget that was reached.
    pub fn compare_positions(
        &mut self,
        g: &Position,
        h: &Position,
    ) -> Result<Option<Ordering>, Stop> {
        let (g, minus_h) = (g.total(self)?, h.total(self)?.negative(self)?);
        let [at_least, at_most] = Player::BOTH.map(|player| minus_h.lets_win(player, &g, self));
        Ok(match (at_least?, at_most?) {
            (false, false) => None,
            (at_least, at_most) => Some(at_least.cmp(&at_most)),
        })
    }

    /// The value of a position and of each component, from which the winning moves follow.
    ///
    /// # Errors
    /// The limit of the budget that was reached.
    pub fn solve<'a>(&mut self, position: &'a Position) -> Result<Solution<'a>, Stop> {
        let values = position.components().iter().map(|component| component.value(self));
        let values: Vec<Value> = values.collect::<Result<_, _>>()?;
        let total =
            values.iter().try_fold(Total::default(), |sum, v| sum.plus(&v.clone().into(), self))?;
        let value = match total.value(self) {
            Err(Stop::Size(Limit::Stars)) => None,
            value => Some(value?),
        };
        let is_impartial = position.is_impartial();
        Ok(Solution { position, outcome: total.outcome(self)?, value, values, is_impartial })
    }
}

/// A solved position, from [`Engine::solve`].
#[derive(Clone, Debug)]
pub struct Solution<'a> {
    position: &'a Position,
    outcome: Outcome,
    value: Option<Value>,
    values: Vec<Value>,
    is_impartial: bool,
}

impl<'a> Solution<'a> {
    /// The value of the whole position; `None` if it is too large to write out, and the winner was
    /// settled without it.
    pub fn value(&self) -> Option<&Value> {
        self.value.as_ref()
    }

    /// The value, if the position is impartial.
    pub fn grundy(&self) -> Option<&Nimber> {
        self.value.as_ref().filter(|_| self.is_impartial)?.as_nimber()
    }

    /// Who wins.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The value of each of the position's [components](Position::components).
    pub fn component_values(&self) -> impl ExactSizeIterator<Item = Option<&Value>> {
        self.values.iter().map(Some)
    }

    /// Every winning move, those that raise a component's value too. In an impartial position each
    /// is either player's; in any other Left's come first, and then Right's.
    ///
    /// # Errors
    /// The limit of the engine's budget that was reached.
    pub fn winning_moves(&self, engine: &mut Engine) -> Result<WinningMoves<'a>, Stop> {
        let players = &Player::BOTH[..if self.is_impartial { 1 } else { 2 }];
        let lists = players.iter().map(|&player| self.winning_moves_of(player, engine));
        let lists: Vec<_> = lists.collect::<Result<_, _>>()?;
        let is_whole = lists.iter().all(|list| list.is_whole);
        Ok(WinningMoves {
            moves: Moves::chain(lists.into_iter().map(|list| list.moves).collect()),
            is_whole,
        })
    }

    /// Every winning move of `player`, moving first.
    ///
    /// # Errors
    /// The limit of the engine's budget that was reached.
    pub fn winning_moves_of(
        &self,
        player: Player,
        engine: &mut Engine,
    ) -> Result<WinningMoves<'a>, Stop> {
        let (position, mut lists, mut is_whole) = (self.position, Vec::new(), true);
        let rests = if self.outcome.wins_first(player) { self.rests(engine)? } else { Vec::new() };
        for (index, (component, rest)) in position.components().iter().zip(rests).enumerate() {
            let steps = if self.is_impartial {
                component.moves_to(
                    &self.nimber_of(index),
                    &StarSet::only(rest.star.size().clone()),
                    engine,
                )?
            } else if component.is_impartial() {
                let stars = &rest.winning_stars(engine)?[player as usize];
                component.moves_to(&self.nimber_of(index), stars, engine)?
            } else {
                component.winning_moves(player, &rest, engine)?
            };
            let mover = (!self.is_impartial).then_some(player);
            if !steps.total.is_zero() {
                is_whole &= component.lists_all_moves();
                lists.push(steps.map(move |step| Move::new(position, index, mover, step)));
            }
        }
        Ok(WinningMoves { moves: Moves::chain(lists), is_whole })
    }

    /// For each component, the sum of all the others.
    fn rests(&self, engine: &mut Engine) -> Result<Vec<Total>, Stop> {
        engine.budget.reserve::<Total>(self.values.len())?;
        let mut rests = vec![Total::default(); self.values.len()];
        for index in 1..rests.len() {
            engine.budget.tick()?;
            rests[index] = rests[index - 1].plus(&self.values[index - 1].clone().into(), engine)?;
        }
        let mut later = Total::default();
        for index in (1..rests.len()).rev() {
            engine.budget.tick()?;
            later = later.plus(&self.values[index].clone().into(), engine)?;
            rests[index - 1] = rests[index - 1].plus(&later, engine)?;
        }
        Ok(rests)
    }

    fn nimber_of(&self, index: usize) -> Nimber {
        self.values[index].clone().into_nimber()
    }

    /// What a component of an impartial sum must become for it to be 0, unless it is 0 already.
    fn goal(&self, index: usize) -> Option<Nimber> {
        Some(self.grundy().filter(|total| !total.is_zero())? + &self.nimber_of(index))
    }
}

/// The winning moves of a position, component by component. They are produced on demand.
pub struct WinningMoves<'a> {
    moves: Moves<'a, Move<'a>>,
    is_whole: bool,
}

impl WinningMoves<'_> {
    /// How many winning moves the position has, however many have been taken from this list.
    /// `None` if the list may lack some: a number such as omega has endlessly many moves.
    pub fn total(&self) -> Option<&UBig> {
        self.is_whole.then_some(&self.moves.total)
    }
}

impl<'a> Iterator for WinningMoves<'a> {
    type Item = Move<'a>;

    fn next(&mut self) -> Option<Move<'a>> {
        self.moves.next()
    }
}
