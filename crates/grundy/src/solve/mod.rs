//! Solving a sum: its value, its winner and its winning moves.

mod explain;

use dashu_int::UBig;

use crate::budget::Stop;
use crate::engine::Engine;
use crate::position::{Move, Moves, Position};
use crate::value::{Nimber, Outcome, Value};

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
        Ok(position.value(self)?.outcome())
    }

    /// The value of a position and of each component, from which the winning moves follow.
    ///
    /// # Errors
    /// The limit of the budget that was reached.
    pub fn solve<'a>(&mut self, position: &'a Position) -> Result<Solution<'a>, Stop> {
        let values = position.components().iter().map(|component| component.value(self));
        let values: Vec<Value> = values.collect::<Result<_, _>>()?;
        let total: Nimber = values.iter().cloned().map(Value::into_nimber).sum();
        Ok(Solution { position, value: total.into(), values })
    }
}

/// A solved position, from [`Engine::solve`].
#[derive(Clone, Debug)]
pub struct Solution<'a> {
    position: &'a Position,
    value: Value,
    values: Vec<Value>,
}

impl<'a> Solution<'a> {
    /// The value of the whole position.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// Who wins.
    pub fn outcome(&self) -> Outcome {
        self.value.outcome()
    }

    /// The value of each of the position's [components](Position::components).
    pub fn component_values(&self) -> &[Value] {
        &self.values
    }

    /// Every winning move, those that raise a component's value too.
    ///
    /// # Errors
    /// The limit of the engine's budget that was reached.
    pub fn winning_moves(&self, engine: &mut Engine) -> Result<WinningMoves<'a>, Stop> {
        let (position, mut lists) = (self.position, Vec::new());
        for (index, component) in position.components().iter().enumerate() {
            let Some(goal) = self.goal(index) else { break };
            let steps = component.moves_to(&self.nimber_of(index), &goal, engine)?;
            if !steps.total.is_zero() {
                lists.push(steps.map(move |step| Move::new(position, index, None, step)));
            }
        }
        Ok(WinningMoves(Moves::chain(lists)))
    }

    fn nimber_of(&self, index: usize) -> Nimber {
        self.values[index].clone().into_nimber()
    }

    /// What a component must become for the sum to be 0, unless the sum is 0 already.
    fn goal(&self, index: usize) -> Option<Nimber> {
        let total = self.value.as_nimber().filter(|total| !total.is_zero())?;
        Some(total + &self.nimber_of(index))
    }
}

/// The winning moves of a position, component by component. They are produced on demand.
pub struct WinningMoves<'a>(Moves<'a, Move<'a>>);

impl WinningMoves<'_> {
    /// How many winning moves the position has, however many have been taken from this list.
    pub fn total(&self) -> &UBig {
        &self.0.total
    }
}

impl<'a> Iterator for WinningMoves<'a> {
    type Item = Move<'a>;

    fn next(&mut self) -> Option<Move<'a>> {
        self.0.next()
    }
}
