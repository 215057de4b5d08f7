//! A game written as the set of its options.

use std::fmt;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::literal::Star;
use crate::budget::Stop;
use crate::engine::Engine;
use crate::explanation::{MOST_ROWS, Section, brief, row};
use crate::position::{Component, Detail, Field, Moves, Position, Ruleset};
use crate::stack::deeper;
use crate::value::{Nimber, Player, Value};

/// The game in which either player may move to any of `options`.
///
/// ```
/// use grundy::{Engine, rules::{nim, set}};
///
/// let game = set([set([]), nim([1]), nim([4])]);
/// assert_eq!(Engine::default().value(&game)?.to_string(), "*2");
/// # Ok::<(), grundy::Stop>(())
/// ```
pub fn set(options: impl IntoIterator<Item = Position>) -> Position {
    Position::of(Set(options.into_iter().collect()))
}

struct Set(Box<[Position]>);

/// A move to the option that is written at `index`, and is at `place` once repeats are dropped.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Choice {
    index: usize,
    place: usize,
}

impl Ruleset for Set {
    type Move = Choice;

    fn name(&self) -> &'static str {
        "set"
    }

    fn moves(&self, _: Player, engine: &mut Engine) -> Result<Moves<'_, Choice>, Stop> {
        let (mut forms, mut seen, mut choices) = (Forms::default(), HashSet::default(), Vec::new());
        for (index, option) in self.0.iter().enumerate() {
            if self.0.len() == 1 || seen.insert(forms.of_sum(option, engine)?) {
                choices.push(Choice { index, place: choices.len() + 1 });
            }
        }
        Ok(choices.into())
    }

    fn play(&self, choice: &Choice) -> Position {
        self.0[choice.index].clone()
    }

    fn describe(&self, choice: &Choice, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "option {}: {}", choice.place, brief(&self.0[choice.index]))
    }

    fn detail(&self, choice: &Choice) -> Detail {
        vec![("option", Field::Place(choice.place))]
    }

    fn value(&self, engine: &mut Engine) -> Result<Value, Stop> {
        let value_of = |option: &Position| Ok(option.value(engine)?.into_nimber());
        let values: Vec<Nimber> = deeper(|| self.0.iter().map(value_of).try_collect())?;
        Ok(Nimber::mex(&values).into())
    }

    fn explain(
        &self,
        goal: Option<&Nimber>,
        out: &mut Section,
        engine: &mut Engine,
    ) -> Result<(), Stop> {
        if self.0.is_empty() {
            out.say("The empty set has no moves: the player to move loses, and its value is 0.");
            return Ok(());
        }
        out.say(
            "A move replaces a set by one of its members. The set's value is their mex: the \
             least value that no member has.",
        );
        let (mut rows, mut values) = (Vec::new(), Vec::new());
        for Choice { index, place } in self.moves(Player::Left, engine)? {
            let value = self.0[index].value(engine)?.into_nimber();
            if place <= MOST_ROWS {
                let (member, wins) = (brief(&self.0[index]), goal == Some(&value));
                let verdict = if wins { "wins" } else { "" };
                rows.push(row![format!("option {place}"), member, "=", brief(&value), verdict]);
            }
            values.push(value);
        }
        out.table("<<<<<", rows);
        if values.len() > MOST_ROWS {
            out.say(format_args!("These are the first {MOST_ROWS} of {} members.", values.len()));
        }
        let sizes = values.iter().map(Nimber::size).sorted().dedup().format(", ");
        out.say(format_args!("mex({}) = {}.", brief(sizes), Nimber::mex(&values).size()));
        Ok(())
    }
}

impl fmt::Display for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        deeper(|| write!(f, "{{{}}}", self.0.iter().format(", ")))
    }
}

impl Drop for Set {
    fn drop(&mut self) {
        deeper(|| self.0 = Box::default());
    }
}

/// Numbers the forms of positions, so that an option which is written twice is one move. Order and
/// repeats inside braces do not matter, and `{0, *}` is the form `*2`.
#[derive(Default)]
struct Forms {
    numbered: indexmap::IndexSet<Form, foldhash::fast::RandomState>,
    by_address: HashMap<usize, usize>,
}

#[derive(PartialEq, Eq, Hash)]
enum Form {
    Star(Nimber),
    Set(Vec<usize>),
    Sum(Vec<usize>),
    Written(String),
}

impl Forms {
    fn of_sum(&mut self, sum: &Position, engine: &mut Engine) -> Result<usize, Stop> {
        let parts = sum.components().iter().map(|part| self.of_component(part, engine));
        let mut parts: Vec<usize> = parts.try_collect()?;
        parts.sort_unstable();
        Ok(match parts[..] {
            [only] => only,
            _ => self.numbered.insert_full(Form::Sum(parts)).0,
        })
    }

    fn of_component(&mut self, component: &Component, engine: &mut Engine) -> Result<usize, Stop> {
        engine.budget.tick()?;
        if let Some(&number) = self.by_address.get(&component.address()) {
            return Ok(number);
        }
        let form = if let Some(set) = component.downcast::<Set>() {
            deeper(|| self.of_set(set, engine))?
        } else if let Some(Star(nimber)) = component.downcast() {
            Form::Star(nimber.clone())
        } else {
            Form::Written(component.to_string())
        };
        let number = self.numbered.insert_full(form).0;
        self.by_address.insert(component.address(), number);
        Ok(number)
    }

    fn of_set(&mut self, set: &Set, engine: &mut Engine) -> Result<Form, Stop> {
        let mut members: Vec<usize> = set.0.iter().map(|x| self.of_sum(x, engine)).try_collect()?;
        members.sort_unstable();
        members.dedup();
        let size = Nimber::new(members.len().into());
        let smaller = |&member: &usize| match &self.numbered[member] {
            Form::Star(nimber) => nimber.size() < size.size(),
            _ => false,
        };
        Ok(if members.iter().all(smaller) { Form::Star(size) } else { Form::Set(members) })
    }
}
