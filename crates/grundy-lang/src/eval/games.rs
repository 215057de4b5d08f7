//! Sets, sums and comparisons of games.

use std::cmp::Ordering;

use grundy::{Component, Limit, Position, rules};

use super::{Object, Scope};
use crate::error::Error;
use crate::syntax::{Comparison, Id, Program};

pub(super) fn partizan() -> Error {
    Error::input("this is a partizan game; only impartial games can be solved")
        .with_help("a Nim heap of 3 is *3, and a power is written 10**18")
}

impl Scope {
    pub(super) fn set(&mut self, program: &Program, options: &[Id]) -> Result<Object, Error> {
        let mut members = Vec::with_capacity(options.len());
        for &option in options {
            members.push(self.eval_as(program, option, Self::member)?);
        }
        Ok(Object::Game(rules::set(members)))
    }

    /// An option in braces that have no bar.
    #[inline(never)]
    fn member(&mut self, option: Object) -> Result<Position, Error> {
        if matches!(&option, Object::Whole(number) if !number.is_zero()) {
            return Err(Error::input(
                "braces with no bar hold impartial games, and this is not one",
            )
            .with_help("write {0, *, *2} for Nim heaps, or {0, 1, 2 |} for Left's options"));
        }
        self.game(option)
    }

    #[inline(never)]
    pub(super) fn sum(&mut self, program: &Program, terms: &[Id]) -> Result<Object, Error> {
        let (mut sum, mut number) = (Position::default(), grundy::IBig::ZERO);
        for &term in terms {
            match self.eval(program, term)? {
                Object::Whole(term) if !term.is_zero() => number += term,
                other => sum += self.game(other).map_err(|e| e.or_at(|| program.place(term)))?,
            }
            Limit::Items.check(sum.components().len())?;
        }
        self.engine.budget().reserve::<Component>(sum.components().len())?;
        match (sum.components().is_empty(), number.is_zero()) {
            (true, _) => Ok(Object::Whole(number)),
            (false, true) => Ok(Object::Game(sum)),
            (false, false) => Err(partizan()),
        }
    }

    pub(super) fn negative(&mut self, object: Object) -> Result<Object, Error> {
        match object {
            Object::Whole(number) => Ok(Object::Whole(-number)),
            // An impartial game is its own negative.
            other => self.game(other).map(Object::Game),
        }
    }

    pub(super) fn compare(
        &mut self,
        comparison: Comparison,
        left: Object,
        right: Object,
    ) -> Result<bool, Error> {
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::Unequal);
        let same = |equal: bool| equal.then_some(Ordering::Equal);
        let order = match (left, right) {
            (Object::Whole(a), Object::Whole(b)) => Some(a.cmp(&b)),
            (Object::Truth(a), Object::Truth(b)) if is_equality => same(a == b),
            (Object::Outcome(a), Object::Outcome(b)) if is_equality => same(a == b),
            (Object::Text(a), Object::Text(b)) if is_equality => same(a.text == b.text),
            (a, b) => same(self.value(a)? == self.value(b)?),
        };
        Ok(match comparison {
            Comparison::Equal => order.is_some_and(Ordering::is_eq),
            Comparison::Unequal => order.is_none_or(Ordering::is_ne),
            Comparison::Less => order.is_some_and(Ordering::is_lt),
            Comparison::AtMost => order.is_some_and(Ordering::is_le),
            Comparison::Greater => order.is_some_and(Ordering::is_gt),
            Comparison::AtLeast => order.is_some_and(Ordering::is_ge),
            Comparison::Confused => order.is_none(),
        })
    }
}
