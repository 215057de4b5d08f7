//! Solving a sum: its value, its winner and its winning moves.

mod explain;
mod loopy;
mod winner;

use std::cmp::Ordering;

use dashu_int::UBig;

pub use self::winner::Verdict;
use self::winner::{GLANCE, PATIENCE, WHILE};
use crate::budget::{Limit, Stop};
use crate::engine::Engine;
use crate::form::StarSet;
use crate::number::Nimber;
use crate::player::Player;
use crate::position::{Component, Move, Moves, Position};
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

    /// Who wins a position. Unless the value is easy to find, a search settles this without it.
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
        if components.iter().any(Component::is_searched) {
            return Ok(self.solve_or_search(position, GLANCE)?.outcome);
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
    /// whole, so large nimbers cost nothing, and boards whose values are slow to find are searched.
    ///
    /// # Errors
    /// The limit of the budget that was reached.
    pub fn compare_positions(
        &mut self,
        g: &Position,
        h: &Position,
    ) -> Result<Option<Ordering>, Stop> {
        if g.components().iter().chain(h.components()).any(Component::is_searched) {
            if let Some(order) =
                self.unless_out_of_reach(WHILE, |engine| engine.compare_by_values(g, h))?
            {
                return Ok(order);
            }
            match self.outcome_by_search(&(g.clone() - h.clone()))? {
                Some(Outcome::Left) => return Ok(Some(Ordering::Greater)),
                Some(Outcome::Right) => return Ok(Some(Ordering::Less)),
                Some(outcome) => {
                    return Ok((outcome == Outcome::Previous).then_some(Ordering::Equal));
                }
                None => {}
            }
        }
        self.compare_by_values(g, h)
    }

    fn compare_by_values(&mut self, g: &Position, h: &Position) -> Result<Option<Ordering>, Stop> {
        let (g, minus_h) = (g.total(self)?, h.total(self)?.negative(self)?);
        let [at_least, at_most] = Player::BOTH.map(|player| minus_h.lets_win(player, &g, self));
        Ok(match (at_least?, at_most?) {
            (false, false) => None,
            (at_least, at_most) => Some(at_least.cmp(&at_most)),
        })
    }

    /// The value of a position and of each component, from which the winning moves follow.
    ///
    /// If the canonical form of a board or of the sum takes more than about a minute, half of the
    /// time limit or three quarters of the memory, a search finds the winner without it.
    ///
    /// # Errors
    /// The limit of the budget that was reached.
    pub fn solve<'a>(&mut self, position: &'a Position) -> Result<Solution<'a>, Stop> {
        self.solve_or_search(position, PATIENCE)
    }

    fn solve_or_search<'a>(
        &mut self,
        position: &'a Position,
        steps: u64,
    ) -> Result<Solution<'a>, Stop> {
        let values = match self.solve_within(position, steps)? {
            Ok(solution) => return Ok(solution),
            Err(values) => values,
        };
        let Some(outcome) = self.outcome_by_search(position)? else {
            return self.solve_by_values(position);
        };
        let missing = (0..values.len()).filter(|&index| values[index].is_none()).collect();
        Ok(Solution {
            position,
            outcome,
            value: None,
            values: values.into_iter().map(Option::unwrap_or_default).collect(),
            method: Method::Search { missing },
            is_impartial: false,
        })
    }

    /// The solution by values, with so many steps for the boards and as many for the sum; or, if
    /// that is out of reach, the components' values that were found.
    fn solve_within<'a>(
        &mut self,
        position: &'a Position,
        steps: u64,
    ) -> Result<Result<Solution<'a>, Vec<Option<Value>>>, Stop> {
        let components = position.components();
        let is_plain = components.len() == 1 && !components[0].is_searched();
        if is_plain || position.is_impartial() || position.may_loop() {
            return self.solve_by_values(position).map(Ok);
        }
        let mut values = vec![None; components.len()];
        for (value, component) in values.iter_mut().zip(components) {
            *value = match component.is_searched() {
                true => None,
                false => match component.value(self) {
                    Err(Stop::Size(_)) if component.is_zero() == Some(false) => {
                        return self.solve_by_values(position).map(Ok);
                    }
                    value => Some(value?),
                },
            };
        }
        let solution = self.unless_out_of_reach(steps, |engine| {
            for (value, component) in values.iter_mut().zip(components) {
                if value.is_none() {
                    *value = Some(component.value(engine)?);
                }
            }
            engine.add_up(position, values.iter().flatten().cloned().collect(), None)
        })?;
        Ok(solution.ok_or(values))
    }

    /// One component may have a value that is out of reach, if it is known not to be 0 and the
    /// others add to 0: the first player then wins.
    fn solve_by_values<'a>(&mut self, position: &'a Position) -> Result<Solution<'a>, Stop> {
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
        self.add_up(position, values, unknown)
    }

    fn add_up<'a>(
        &mut self,
        position: &'a Position,
        values: Vec<Value>,
        unknown: Option<(usize, Stop)>,
    ) -> Result<Solution<'a>, Stop> {
        let total =
            values.iter().try_fold(Total::default(), |sum, v| sum.plus(&v.clone().into(), self))?;
        let value = match total.value(self) {
            Err(Stop::Size(Limit::Stars)) => None,
            value => Some(value?),
        };
        let (outcome, value, method) = match (total.outcome(self)?, unknown) {
            (outcome, None) => (outcome, value, Method::Values),
            (Outcome::Previous, Some((index, _))) => (Outcome::Next, None, Method::NotZero(index)),
            (_, Some((_, stop))) => return Err(stop),
        };
        Ok(Solution {
            position,
            outcome,
            value,
            values,
            method,
            is_impartial: position.is_impartial(),
        })
    }
}

/// A solved position, from [`Engine::solve`].
#[derive(Clone, Debug)]
pub struct Solution<'a> {
    position: &'a Position,
    outcome: Outcome,
    value: Option<Value>,
    /// A component that has no value, or none within reach, has 0.
    values: Vec<Value>,
    method: Method,
    is_impartial: bool,
}

/// How the winner was settled.
#[derive(Clone, Debug)]
enum Method {
    Values,
    /// This component's value is out of reach but is not 0, and the others add to 0.
    NotZero(usize),
    /// By the generalised value of each component, as some may loop.
    Loopy(Vec<Generalised>),
    /// The values of these components, in order, are out of reach.
    Search {
        missing: Vec<usize>,
    },
}

impl<'a> Solution<'a> {
    /// The value of the whole position; `None` if it is too large to write out or to find, and the
    /// winner was settled without it, or if the game may loop and has none.
    pub fn value(&self) -> Option<&Value> {
        self.value.as_ref()
    }

    /// Whether the winner was settled by a search, as the value was out of reach.
    pub fn is_by_search(&self) -> bool {
        matches!(self.method, Method::Search { .. })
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
        let is_known = |i: usize| match &self.method {
            Method::Values => true,
            Method::NotZero(index) => i != *index,
            Method::Loopy(parts) => parts[i].finite().is_some(),
            Method::Search { missing } => missing.binary_search(&i).is_err(),
        };
        self.values.iter().enumerate().map(move |(i, value)| is_known(i).then_some(value))
    }

    /// Every winning move, those that raise a component's value too. In an impartial position each
    /// is either player's; in any other Left's come first, and then Right's. If the game
    /// may loop, each keeps the win, and always taking the first ends the game. If the winner was
    /// settled by a search, each player has at most one listed.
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
        let (position, mut lists, mut gap) = (self.position, Vec::new(), None);
        let mover = (!self.is_impartial).then_some(player);
        match self.method {
            Method::Values => {}
            Method::Loopy(ref parts) => return self.loopy_moves(parts, engine),
            Method::Search { .. } => {
                return engine.move_by_search(position, player, self.outcome.wins_first(player));
            }
            Method::NotZero(index) => {
                let steps = position.components()[index].moves_to_zero(engine)?;
                return Ok(WinningMoves {
                    moves: steps.map(move |step| Move::new(position, index, mover, step)),
                    gap: (self.values.len() > 1).then_some(OUT_OF_REACH),
                });
            }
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
