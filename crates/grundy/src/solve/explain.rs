//! The explanation of a sum: each part's own, and then how the parts add.

use itertools::Itertools;

use super::Solution;
use crate::budget::Stop;
use crate::engine::Engine;
use crate::explanation::{Explanation, MOST_ROWS, Section, brief, row};

/// Only this many parts get a section of their own.
const MOST_PARTS: usize = 8;

impl Solution<'_> {
    /// The reasoning behind the value and the winning moves. A large position gets a summary.
    ///
    /// # Errors
    /// The limit of the engine's budget that was reached.
    pub fn explain(&self, engine: &mut Engine) -> Result<Explanation, Stop> {
        let components = self.position.components();
        let mut sections = Vec::new();
        for (index, component) in components.iter().enumerate().take(MOST_PARTS) {
            let title = format!("{} = {}", brief(component), brief(&self.values[index]));
            let mut section = match components.len() {
                1 => Section::new(title),
                _ => Section::new(format_args!("Part {}: {title}", index + 1)),
            };
            component.explain(self.goal(index).as_ref(), &mut section, engine)?;
            sections.push(section);
        }
        if components.len() > 1 {
            sections.push(self.explain_sum(engine)?);
        }
        sections.push(self.explain_winner());
        Ok(Explanation { sections })
    }

    fn explain_sum(&self, engine: &mut Engine) -> Result<Section, Stop> {
        let components = self.position.components();
        let shown = components.len().min(MOST_ROWS);
        let mut out = Section::new(format_args!("The sum = {}", brief(&self.value)));
        let sizes = (0..shown).map(|index| brief(self.nimber_of(index).size())).join(" xor ");
        let more = if shown < components.len() { " xor ..." } else { "" };
        out.say(format_args!(
            "Each part plays like one Nim heap of its value (the Sprague-Grundy theorem), so the \
             values add by XOR: {sizes}{more} = {}.",
            brief(self.value.clone().into_nimber().size())
        ));
        if self.goal(0).is_none() {
            return Ok(out);
        }
        out.say(
            "A move changes one part. It wins if that part's new value cancels all the others: \
             the old value XOR the total. A smaller value can always be reached, a larger one \
             only sometimes.",
        );
        let mut rows = vec![row!["part", "game", "value", "must become", "moves that do it"]];
        for (index, component) in components.iter().enumerate().take(shown) {
            let (from, to) = (self.nimber_of(index), self.goal(index).unwrap_or_default());
            let count = component.moves_to(&from, &to, engine)?.total;
            rows.push(row![index + 1, component.ruleset(), brief(from), brief(to), count]);
        }
        out.table("><>>>", rows);
        if shown < components.len() {
            out.say(format_args!("These are the first {shown} of {} parts.", components.len()));
        }
        Ok(out)
    }

    fn explain_winner(&self) -> Section {
        let mut out = Section::new("The winner");
        let verdict = match self.goal(0) {
            Some(_) => "The value is not 0, so the first player wins by always moving to 0.",
            None => "The value is 0, so the second player wins by always moving back to 0.",
        };
        out.say(format_args!(
            "A player who cannot move loses, and such a position has value 0. From 0 every move \
             leads to another value; from any other value some move leads to 0. {verdict}"
        ));
        out
    }
}
