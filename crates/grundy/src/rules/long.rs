//! A value that is not short, played as a game. Its moves cannot all be listed.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::literal::Factors;
use super::workings;
use crate::budget::Stop;
use crate::engine::Engine;
use crate::explanation::Section;
use crate::number::Nimber;
use crate::player::Player;
use crate::position::{Detail, Field, Moves, Position, Ruleset};
use crate::surreal::Surreal;
use crate::text::brief;
use crate::value::{Total, Value};

/// How far down the tree of numbers a winning move is sought.
const MOST_STAGES: usize = 200;

pub(super) struct Long(pub(super) Value, pub(super) Factors);

#[derive(Clone, PartialEq, Eq)]
pub(super) struct ToValue(Value);

impl Hash for ToValue {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.split().0.hash(state);
    }
}

impl Ruleset for Long {
    type Move = ToValue;

    fn name(&self) -> &'static str {
        "value"
    }

    fn is_impartial(&self) -> bool {
        false
    }

    fn lists_all_moves(&self) -> bool {
        false
    }

    fn moves(&self, _: Player, _: &mut Engine) -> Result<Moves<'_, ToValue>, Stop> {
        Err(Stop::Undefined("the moves in a number that is not dyadic cannot be listed"))
    }

    fn play(&self, mv: &ToValue) -> Position {
        mv.0.clone().into()
    }

    fn describe(&self, mv: &ToValue, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} -> {}", brief(&self.0), brief(&mv.0))
    }

    fn detail(&self, mv: &ToValue) -> Detail {
        vec![("to", Field::Text(mv.0.to_string()))]
    }

    fn value(&self, _: &mut Engine) -> Result<Value, Stop> {
        Ok(self.0.clone())
    }

    /// The first that is found. A number's options are its ancestors in the tree of numbers.
    fn winning_moves(
        &self,
        player: Player,
        rest: &Total,
        engine: &mut Engine,
    ) -> Result<Moves<'_, ToValue>, Stop> {
        let (number, game) = self.0.split();
        let mut options = Vec::new();
        if game.is_number() {
            let stages = match number.descent(MOST_STAGES, &mut engine.budget) {
                Err(Stop::Undefined(_) | Stop::Size(_)) => Vec::new(),
                stages => stages?,
            };
            for stage in [Surreal::ZERO].into_iter().chain(stages.into_iter().map(|(x, _)| x)) {
                let order = stage.compare(&number, &mut engine.budget)?;
                if order.is_ne() && order.is_lt() == (player == Player::Left) {
                    options.push(stage.into());
                }
            }
        } else {
            for option in engine.options(game, player)? {
                options.push(engine.translated(&option, &number)?);
            }
        }
        for option in options {
            if rest.lets_win(player, &option.clone().into(), engine)? {
                return Ok(vec![ToValue(option)].into());
            }
        }
        Ok(Vec::new().into())
    }

    fn explain(
        &self,
        _: Option<&Nimber>,
        out: &mut Section,
        engine: &mut Engine,
    ) -> Result<(), Stop> {
        self.1.iter().try_for_each(|factors| workings::product(factors, out, engine))?;
        let (number, game) = self.0.split();
        if !game.is_number() {
            out.say(format_args!(
                "This is the number {} plus the short game {}.",
                brief(&number),
                brief(game)
            ));
        }
        workings::descent(&number.into(), out, engine)
    }
}

impl fmt::Display for Long {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
