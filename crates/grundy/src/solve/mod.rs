//! Solving a sum: its value, its winner and its winning moves.

mod explain;
mod loopy;

use std::cmp::Ordering;

use dashu_int::UBig;

use crate::budget::{Limit, Stop};
use crate::engine::Engine;
use crate::form::StarSet;
use crate::number::Nimber;
use crate::player::Player;
use crate::position::{Move, Moves, Position};
use crate::value::{Generalised, Outcome, Total, Value};

impl Engine {
    /// The value of a position.
    ///
    /// # Errors
    /// The limit of the budget that was reached, or [`Stop::Undefined`] if the game may loop and
    /// plays like no Nim heap.
    #[inline]
    pub fn value(&mut self, position: &Position) -> Result<Value, Stop> {
        match position.value(self) {
            Err(Stop::Undefined(_)) if position.may_loop() => self.loopy_value(position),
            value => value,
        }
    }

    /// Who wins a position.
    ///
    /// # Errors
    /// The limit of the budget that was reached.
    #[inline]
    pub fn outcome(&mut self, position: &Position) -> Result<Outcome, Stop> {
        let components = position.components();
        if let [only] = components
            && let Some(is_zero) = only.is_zero()
        {
            return Ok(if is_zero { Outcome::Previous } else { Outcome::Next });
        }
        match position.total(self) {
            Err(Stop::Size(_)) if components.iter().any(|part| part.is_zero() == Some(false)) => {
                Ok(self.solve(position)?.outcome)
            }
            Err(Stop::Undefined(_)) if position.may_loop() => {
                Ok(self.solve_loopy(position)?.outcome)
            }
            total => total?.outcome(self),
        }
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
    /// One component may have a value that is out of reach, if it is known not to be 0 and the
    /// others add to 0: the first player then wins.
    ///
    /// # Errors
    /// The limit of the budget that was reached.
    pub fn solve<'a>(&mut self, position: &'a Position) -> Result<Solution<'a>, Stop> {
        let (mut values, mut unknown) = (Vec::with_capacity(position.components().len()), None);
        for (index, component) in position.components().iter().enumerate() {
            values.push(match component.value(self) {
                Err(stop @ Stop::Size(_))
                    if unknown.is_none() && component.is_zero() == Some(false) =>
                {
                    unknown = Some((index, stop));
                    Value::default()
                }
                Err(Stop::Undefined(_)) if component.may_loop() => {
                    return self.solve_loopy(position);
                }
                value => value?,
            });
        }
        let total =
            values.iter().try_fold(Total::default(), |sum, v| sum.plus(&v.clone().into(), self))?;
        let value = match total.value(self) {
            Err(Stop::Size(Limit::Stars)) => None,
            value => Some(value?),
        };
        let (outcome, value, unknown) = match (total.outcome(self)?, unknown) {
            (outcome, None) => (outcome, value, None),
            (Outcome::Previous, Some((index, _))) => (Outcome::Next, None, Some(index)),
            (_, Some((_, stop))) => return Err(stop),
        };
        let is_impartial = position.is_impartial();
        Ok(Solution { position, outcome, value, values, unknown, is_impartial, loopy: Vec::new() })
    }
}

/// A solved position, from [`Engine::solve`].
#[derive(Clone, Debug)]
pub struct Solution<'a> {
    position: &'a Position,
    outcome: Outcome,
    value: Option<Value>,
    values: Vec<Value>,
    /// The component whose value is out of reach. It has 0 in `values`.
    unknown: Option<usize>,
    is_impartial: bool,
    /// The generalised value of each component if any may loop, and otherwise empty.
    loopy: Vec<Generalised>,
}

impl<'a> Solution<'a> {
    /// The value of the whole position; `None` if it is too large to write out or to find, and the
    /// winner was settled without it, or if the game may loop and has none.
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

    /// The value of each of the position's [components](Position::components); `None` if it is out
    /// of reach, or if there is none.
    pub fn component_values(&self) -> impl ExactSizeIterator<Item = Option<&Value>> {
        let is_known = |i| {
            self.unknown != Some(i) && self.loopy.get(i).is_none_or(|part| part.finite().is_some())
        };
        self.values.iter().enumerate().map(move |(i, value)| is_known(i).then_some(value))
    }

    /// Every winning move, those that raise a component's value too. In an impartial position each
    /// is either player's; in any other Left's come first, and then Right's. If the game
    /// may loop, each keeps the win, and always taking the first ends the game.
    ///
    /// # Errors
    /// The limit of the engine's budget that was reached.
    pub fn winning_moves(&self, engine: &mut Engine) -> Result<WinningMoves<'a>, Stop> {
        let players = &Player::BOTH[..if self.is_impartial { 1 } else { 2 }];
        let lists = players.iter().map(|&player| self.winning_moves_of(player, engine));
        let lists: Vec<_> = lists.collect::<Result<_, _>>()?;
        let gap = lists.iter().find_map(|list| list.gap);
        Ok(WinningMoves {
            moves: Moves::chain(lists.into_iter().map(|list| list.moves).collect()),
            gap,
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
        if !self.loopy.is_empty() {
            return self.loopy_moves(engine);
        }
        let (position, mut lists, mut gap) = (self.position, Vec::new(), None);
        let mover = (!self.is_impartial).then_some(player);
        if let Some(index) = self.unknown {
            let steps = position.components()[index].moves_to_zero(engine)?;
            return Ok(WinningMoves {
                moves: steps.map(move |step| Move::new(position, index, mover, step)),
                gap: (self.values.len() > 1).then_some(OUT_OF_REACH),
            });
        }
        let rests = if self.outcome.wins_first(player) { self.rests(engine)? } else { Vec::new() };
        for (index, (component, rest)) in position.components().iter().zip(rests).enumerate() {
            let steps = if self.is_impartial {
                component.moves_to(
                    &self.nimber_of(index),
                    &StarSet::only(rest.star.size().clone()),
                    engine,
                )
            } else if component.is_impartial() {
                let stars = &rest.winning_stars(engine)?[player as usize];
                component.moves_to(&self.nimber_of(index), stars, engine)
            } else {
                component.winning_moves(player, &rest, engine)
            };
            let steps = match steps {
                // A sum that can be won can be won without moving in a part whose value is 0.
                Err(Stop::Size(_)) if component.is_zero() == Some(true) => {
                    gap = Some(OUT_OF_REACH);
                    continue;
                }
                steps => steps?,
            };
            if !steps.total.is_zero() {
                gap = gap.or((!component.lists_all_moves()).then_some(ENDLESS));
                lists.push(steps.map(move |step| Move::new(position, index, mover, step)));
            }
        }
        Ok(WinningMoves { moves: Moves::chain(lists), gap })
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
    gap: Option<&'static str>,
}

const ENDLESS: &str = "in a number that is not dyadic, only the simplest";
const OUT_OF_REACH: &str = "there may be more, which depend on values that are out of reach";

impl<'a> WinningMoves<'a> {
    /// A list that lacks no move.
    pub(crate) fn complete(moves: Moves<'a, Move<'a>>) -> Self {
        Self { moves, gap: None }
    }

    /// How many winning moves the position has, however many have been taken from this list.
    /// `None` if the list may lack some; [`Self::gap`] says why.
    pub fn total(&self) -> Option<&UBig> {
        self.gap.is_none().then_some(&self.moves.total)
    }

    /// Why the list may lack some moves, in words; `None` if it has them all.
    pub fn gap(&self) -> Option<&'static str> {
        self.gap
    }
}

impl<'a> Iterator for WinningMoves<'a> {
    type Item = Move<'a>;

    fn next(&mut self) -> Option<Move<'a>> {
        self.moves.next()
    }
}
