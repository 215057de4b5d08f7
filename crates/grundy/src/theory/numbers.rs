//! The two fields among games, the numbers and the nimbers; and the tree of numbers.

use std::ops::Range;

use dashu_int::IBig;

use crate::budget::{Limit, Stop};
use crate::engine::Engine;
use crate::number::Dyadic;
use crate::surreal::{Misspelt, Surreal};
use crate::value::Value;

const NO_FIELD: Stop = Stop::Undefined(
    "only two numbers or two nimbers multiply and divide; copies(k, G) and norton_product(G, U) \
     take other games",
);
const NO_POWER: Stop = Stop::Undefined(
    "a power is of a number, to a number; or of a nimber, to an integer or a dyadic fraction",
);
const NO_SIGNS: Stop = Stop::Undefined("only a number has a sign expansion");

/// Why text is not a sign expansion.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SignsError {
    /// What is wrong, and the bytes at which it is.
    #[error("{0}")]
    Misspelt(String, Range<usize>),
    /// The number is past a limit, or cannot be written.
    #[error(transparent)]
    Stop(Stop),
}

/// Each of these fails with the limit that was reached, or with [`Stop::Undefined`].
impl Engine {
    /// The product of two numbers, or of two nimbers.
    ///
    /// ```
    /// use grundy::{Engine, Nimber, Value};
    ///
    /// let (mut engine, two) = (Engine::default(), Value::from(Nimber::from(2)));
    /// assert_eq!(engine.product(&two, &two)?.to_string(), "*3");
    /// assert_eq!(engine.product(&Value::omega(), &Value::omega())?.to_string(), "omega**2");
    /// # Ok::<(), grundy::Stop>(())
    /// ```
    pub fn product(&mut self, x: &Value, y: &Value) -> Result<Value, Stop> {
        if let (Some(x), Some(y)) = (x.as_nimber(), y.as_nimber()) {
            return x.product(y, &mut self.budget).map(Value::from);
        }
        let (x, y) = x.as_surreal().zip(y.as_surreal()).ok_or(NO_FIELD)?;
        x.times(&y, &mut self.budget).map(Value::from)
    }

    /// The quotient of two numbers, or of two nimbers.
    pub fn quotient(&mut self, x: &Value, y: &Value) -> Result<Value, Stop> {
        if let (Some(x), Some(y)) = (x.as_nimber(), y.as_nimber()) {
            return x.product(&y.inverse(&mut self.budget)?, &mut self.budget).map(Value::from);
        }
        let (x, y) = x.as_surreal().zip(y.as_surreal()).ok_or(NO_FIELD)?;
        x.over(&y, &mut self.budget).map(Value::from)
    }

    /// A power of a number or of a nimber. The exponent 1/2 gives the square root.
    pub fn power(&mut self, base: &Value, exponent: &Value) -> Result<Value, Stop> {
        if let (Some(base), Some(exponent)) = (base.as_surreal(), exponent.as_surreal()) {
            return base.power(&exponent, &mut self.budget).map(Value::from);
        }
        let (base, exponent) = base.as_nimber().zip(exponent.as_dyadic()).ok_or(NO_POWER)?;
        let power = base.power(exponent.numerator(), &mut self.budget)?;
        let root = (0..exponent.exponent()).try_fold(power, |x, _| x.square_root(&mut self.budget));
        root.map(Value::from)
    }

    /// The way to a number from 0 in the tree of numbers: `+` for each step up, `-` for each down.
    ///
    /// A long or infinite run has its length, as in `+^omega`, and a part that repeats for ever
    /// stands in brackets.
    pub fn signs(&mut self, x: &Value) -> Result<String, Stop> {
        x.as_surreal().ok_or(NO_SIGNS)?.signs(&mut self.budget)
    }

    /// The number with these [signs](Self::signs).
    pub fn number_from_signs(&mut self, signs: &str) -> Result<Value, SignsError> {
        Surreal::from_signs(signs, &mut self.budget).map(Value::from).map_err(|error| match error {
            Misspelt::At(message, span) => SignsError::Misspelt(message, span),
            Misspelt::Stop(stop) => SignsError::Stop(stop),
        })
    }

    /// The numbers that are born on `day` or before, in order.
    pub fn numbers_born_by(&mut self, day: usize) -> Result<Vec<Value>, Stop> {
        let count = u32::try_from(day).ok().and_then(|day| 2usize.checked_pow(day)?.checked_mul(2));
        let count = count.map_or(usize::MAX, |count| count - 1);
        Limit::Items.check(count)?;
        self.budget.reserve::<[Value; 4]>(count)?;
        // Between n and n + 1 there is time left for day - n - 1 halvings.
        let mut positive = Vec::new();
        for whole in 0..day {
            let places = day - whole - 1;
            for part in 1..=1usize << places {
                self.budget.tick()?;
                positive.push(Dyadic::new(IBig::from((whole << places) + part), places));
            }
        }
        let negative = positive.iter().rev().map(|x| -x);
        Ok(negative.chain([Dyadic::ZERO]).chain(positive.clone()).map(Value::from).collect())
    }
}
