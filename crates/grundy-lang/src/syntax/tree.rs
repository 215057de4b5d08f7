//! The syntax tree. Its nodes lie in one vector, so that dropping it does not recurse.

use std::ops::Range;

use grundy::{IBig, Outcome, Player};

use super::{Callee, Symbol};
use crate::error::{Error, Place};
use crate::source::Source;

/// A node, as its index in [`Program::nodes`].
pub(crate) type Id = usize;

pub(crate) struct Program {
    pub(crate) source: Source,
    pub(crate) statements: Vec<Statement>,
    pub(super) nodes: Vec<Node>,
}

pub(crate) struct Statement {
    /// The name that is defined, if any.
    pub(crate) target: Option<Symbol>,
    pub(crate) expression: Id,
}

pub(super) struct Node {
    pub(super) expr: Expr,
    /// Bytes of the source.
    pub(super) span: Range<usize>,
}

pub(crate) enum Expr {
    Whole(IBig),
    Truth(bool),
    Outcome(Outcome),
    Text(std::sync::Arc<str>),
    Name(Symbol),
    List(Box<[Id]>),
    Index(Id, Id),
    Call(Callee, Box<[Argument]>),
    /// The name of a heap rule, with no arguments.
    Rule(grundy::HeapRule),
    /// A heap rule, and the heaps that it is applied to.
    Apply(Id, Box<[Argument]>),
    Compare(Comparison, Id, Id),

    // Among whole numbers.
    Binary(Operator, Id, Id),
    Minus(Id),
    Not(Id),
    If([Id; 3]),

    // Among games.
    Star(Id),
    Set(Box<[Id]>),
    Sum(Box<[Id]>),
    Negative(Id),
    Fraction(Id, Id),
    Omega,
    Field(FieldOperator, Id, Id),
    Ups(Ups, Player, Id),
    /// `tiny(G)`, which favours Left, or `miny(G)`.
    Tiny(Player, Id),
    /// The pieces of one literal, which add.
    Beside(Box<[Id]>),
    /// `+-G`, with Left's options.
    Switch(Box<[Id]>),
    Braces(Box<[Vec<Id>; 2]>),
    /// Definitions that hold in one expression: `(g = {1 | 0}; g + g)`.
    Local(Box<[(Symbol, Id)]>, Id),
}

/// An operator on numbers or on nimbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FieldOperator {
    Product,
    Quotient,
    Power,
}

/// `^3`, `^[3]` or `^<3>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ups {
    Multiple,
    SumOfPowers,
    Power,
}

pub(crate) struct Argument {
    pub(crate) name: Option<Box<str>>,
    pub(crate) value: Id,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Or,
    And,
    Range,
    Xor,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Confused,
}

impl Program {
    #[inline]
    pub(crate) fn expr(&self, id: Id) -> &Expr {
        &self.nodes[id].expr
    }

    pub(crate) fn span(&self, id: Id) -> Range<usize> {
        self.nodes[id].span.clone()
    }

    #[cold]
    pub(crate) fn place(&self, id: Id) -> Place {
        self.source.place(self.span(id))
    }

    /// The expression that the program answers with.
    pub(crate) fn last_expression(&self) -> Result<Id, Error> {
        let last = self.statements.iter().rfind(|statement| statement.target.is_none());
        last.map(|statement| statement.expression).ok_or_else(|| {
            let end = self.source.text().trim_end().len();
            Error::input("there is no position to solve")
                .with_help("end the program with one, such as nim(2, 5, 11, 15)")
                .at(self.source.place(end..end))
        })
    }
}
