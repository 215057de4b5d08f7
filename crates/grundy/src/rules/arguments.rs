//! How a ruleset gets its arguments from a front end, and how it refuses them.

use crate::board::{Edges, Misdrawn, Naturals, Vertex};
use crate::budget::{Budget, Stop};

/// The arguments of one call. A ruleset asks for them as the kinds that it needs, so that a front
/// end can read a string, a list or a file in the way that fits.
///
/// Each method fails if the arguments are not of the kind that is asked for.
pub trait Arguments {
    /// All the remaining unnamed arguments, as natural numbers.
    fn naturals(&mut self) -> Result<Naturals, Invalid>;

    /// Whether just one unnamed argument remains. That tells a list of two from two numbers.
    fn is_single(&self) -> bool {
        false
    }

    /// The next unnamed argument, as the edges of a graph.
    fn edges(&mut self) -> Result<Edges, Invalid>;

    /// The same, with all the colours that the edges are given.
    fn coloured_edges(&mut self) -> Result<Edges, Invalid> {
        self.edges()
    }

    /// The next unnamed argument, as arcs: edges that lead from their first end to their second.
    fn arcs(&mut self) -> Result<Edges, Invalid> {
        self.edges()
    }

    /// The limits on the work of building a position, if there are any.
    fn budget(&mut self) -> Option<&mut Budget> {
        None
    }

    /// The next unnamed argument, if it is text: a board that is drawn with these `cells`.
    fn drawing(&mut self, cells: &'static str) -> Result<Option<String>, Invalid>;

    /// The next unnamed argument, if it is text: the code of an octal game.
    fn code(&mut self) -> Result<Option<String>, Invalid> {
        self.drawing("")
    }

    /// The argument called `name`, as vertices; none if it is not given.
    fn vertices(&mut self, name: &'static str) -> Result<Vec<Vertex>, Invalid>;

    /// Tells the user how the arguments were taken.
    fn note(&mut self, text: String);
}

/// Why arguments describe no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Invalid {
    /// What is wrong.
    pub message: String,
    /// What to point at.
    pub culprit: Culprit,
    /// What to say beside the culprit.
    pub label: Option<&'static str>,
    /// What to do about it.
    pub help: Option<&'static str>,
    /// The limit that the arguments are past, if that is the fault.
    pub stop: Option<Stop>,
}

/// The part of a call that is at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Culprit {
    /// The call as a whole.
    Call,
    /// The argument of this name.
    Named(&'static str),
    /// The edge at this index, from 0.
    Edge(usize),
    /// The bytes of a drawing, from the first offset up to the second.
    Text(usize, usize),
}

impl From<Stop> for Invalid {
    fn from(stop: Stop) -> Self {
        Self { stop: Some(stop), ..Self::new(stop.to_string(), Culprit::Call) }
    }
}

impl From<Misdrawn> for Invalid {
    fn from(Misdrawn(message, span): Misdrawn) -> Self {
        Self::new(message, Culprit::Text(span.start, span.end))
    }
}

impl Invalid {
    /// A refusal with no label and no advice.
    pub fn new(message: impl Into<String>, culprit: Culprit) -> Self {
        Self { message: message.into(), culprit, label: None, help: None, stop: None }
    }

    pub(crate) fn with_label(self, label: &'static str) -> Self {
        Self { label: Some(label), ..self }
    }

    pub(crate) fn with_help(self, help: &'static str) -> Self {
        Self { help: Some(help), ..self }
    }
}
