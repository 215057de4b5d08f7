//! One summand, with the types of its ruleset erased.

use std::any::Any;
use std::fmt;
use std::sync::{Arc, OnceLock};

use super::{Detail, Moves, Position, Ruleset};
use crate::budget::Stop;
use crate::engine::Engine;
use crate::explanation::Section;
use crate::value::{Nimber, Player, Value};

/// One summand of a [`Position`]. It prints as a program that reads back.
#[derive(Clone)]
pub struct Component(Arc<Shared<dyn Erased>>);

struct Shared<R: ?Sized> {
    value: OnceLock<Value>,
    rules: R,
}

/// The moves of a component.
pub(crate) type Steps<'a> = Moves<'a, Box<dyn Step + 'a>>;

impl Component {
    #[inline]
    pub(super) fn new(rules: impl Ruleset) -> Self {
        Self(Arc::new(Shared { value: OnceLock::new(), rules }))
    }

    /// The name of the game that is played here.
    pub fn ruleset(&self) -> &str {
        self.0.rules.name()
    }

    pub(crate) fn downcast<R: Ruleset>(&self) -> Option<&R> {
        (&self.0.rules as &dyn Any).downcast_ref()
    }

    /// The same for clones, and different for all other components that are alive.
    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// The value. A component that is used in several places remembers it.
    #[inline]
    pub(crate) fn value(&self, engine: &mut Engine) -> Result<Value, Stop> {
        engine.budget.tick()?;
        if let Some(value) = self.0.value.get() {
            return Ok(value.clone());
        }
        if Arc::strong_count(&self.0) == 1 {
            return self.0.rules.value(engine);
        }
        let value = self.0.rules.value(engine)?;
        Ok(self.0.value.get_or_init(|| value).clone())
    }

    pub(crate) fn moves(&self, player: Player, engine: &mut Engine) -> Result<Steps<'_>, Stop> {
        self.0.rules.moves(player, engine)
    }

    pub(crate) fn moves_to(
        &self,
        from: &Nimber,
        to: &Nimber,
        engine: &mut Engine,
    ) -> Result<Steps<'_>, Stop> {
        engine.budget.tick()?;
        self.0.rules.moves_to(from, to, engine)
    }

    pub(crate) fn explain(
        &self,
        goal: Option<&Nimber>,
        out: &mut Section,
        engine: &mut Engine,
    ) -> Result<(), Stop> {
        self.0.rules.explain(goal, out, engine)
    }
}

impl fmt::Display for Component {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.rules.fmt(f)
    }
}

impl fmt::Debug for Component {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.rules.fmt(f)
    }
}

/// [`Ruleset`], as an object.
trait Erased: Any + fmt::Display + Send + Sync {
    fn name(&self) -> &'static str;
    fn value(&self, engine: &mut Engine) -> Result<Value, Stop>;
    fn moves(&self, player: Player, engine: &mut Engine) -> Result<Steps<'_>, Stop>;
    fn moves_to(&self, from: &Nimber, to: &Nimber, engine: &mut Engine) -> Result<Steps<'_>, Stop>;
    fn explain(
        &self,
        goal: Option<&Nimber>,
        out: &mut Section,
        engine: &mut Engine,
    ) -> Result<(), Stop>;
}

impl<R: Ruleset> Erased for R {
    fn name(&self) -> &'static str {
        Ruleset::name(self)
    }

    fn value(&self, engine: &mut Engine) -> Result<Value, Stop> {
        Ruleset::value(self, engine)
    }

    fn moves(&self, player: Player, engine: &mut Engine) -> Result<Steps<'_>, Stop> {
        Ok(erase(self, Ruleset::moves(self, player, engine)?))
    }

    fn moves_to(&self, from: &Nimber, to: &Nimber, engine: &mut Engine) -> Result<Steps<'_>, Stop> {
        Ok(erase(self, Ruleset::moves_to(self, from, to, engine)?))
    }

    fn explain(
        &self,
        goal: Option<&Nimber>,
        out: &mut Section,
        engine: &mut Engine,
    ) -> Result<(), Stop> {
        Ruleset::explain(self, goal, out, engine)
    }
}

fn erase<'a, R: Ruleset>(rules: &'a R, moves: Moves<'a, R::Move>) -> Steps<'a> {
    moves.map(move |mv| Box::new(StepOf { rules, mv }) as Box<dyn Step>)
}

/// A move in one component. It prints in the game's own words.
pub(crate) trait Step: fmt::Display {
    fn detail(&self) -> Detail;
    /// What the component becomes.
    fn after(&self) -> Position;
}

struct StepOf<'a, R: Ruleset> {
    rules: &'a R,
    mv: R::Move,
}

impl<R: Ruleset> Step for StepOf<'_, R> {
    fn detail(&self) -> Detail {
        self.rules.detail(&self.mv)
    }

    fn after(&self) -> Position {
        self.rules.play(&self.mv)
    }
}

impl<R: Ruleset> fmt::Display for StepOf<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rules.describe(&self.mv, f)
    }
}
