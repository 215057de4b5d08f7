//! A value played as a game: its moves are the options of its canonical form.

use std::fmt;

use dashu_int::UBig;

use super::heaps::{Take, below};
use crate::budget::Stop;
use crate::engine::Engine;
use crate::explanation::{Section, brief, counted};
use crate::position::{Detail, Moves, Position, Ruleset};
use crate::value::{Nimber, Player, Value};

/// `*n`, a Nim heap by another name.
pub(super) struct Star(pub(super) Nimber);

impl From<Value> for Position {
    fn from(value: Value) -> Self {
        Self::of(Star(value.into_nimber()))
    }
}

impl Ruleset for Star {
    type Move = UBig;

    fn name(&self) -> &'static str {
        "value"
    }

    fn moves(&self, _: Player, _: &mut Engine) -> Result<Moves<'_, UBig>, Stop> {
        Ok(Moves::new(self.0.size().clone(), below(self.0.size().clone())))
    }

    fn play(&self, to: &UBig) -> Position {
        Position::of(Self(Nimber::new(to.clone())))
    }

    fn describe(&self, to: &UBig, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} -> {}", self.0, Nimber::new(to.clone()))
    }

    fn detail(&self, to: &UBig) -> Detail {
        Take { heap: 0, to: to.clone() }.detail(self.0.size().clone())
    }

    fn value(&self, _: &mut Engine) -> Result<Value, Stop> {
        Ok(self.0.clone().into())
    }

    fn moves_to(
        &self,
        from: &Nimber,
        to: &Nimber,
        _: &mut Engine,
    ) -> Result<Moves<'_, UBig>, Stop> {
        Ok(Vec::from_iter((to.size() < from.size()).then(|| to.size().clone())).into())
    }

    fn explain(&self, _: Option<&Nimber>, out: &mut Section, _: &mut Engine) -> Result<(), Stop> {
        if self.0.is_zero() {
            out.say("0 is the game with no moves.");
        } else {
            let stones = counted(brief(self.0.size()), "stone");
            out.say(format_args!("This is a Nim heap of {stones}: a move leaves any fewer."));
        }
        Ok(())
    }
}

impl fmt::Display for Star {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
