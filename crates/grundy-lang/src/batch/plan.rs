//! The fast path for many small cases: straight from the scanned words to a value.
//!
//! It serves programs that add rulesets with [shortcuts](Shortcut), applied to fields as they are
//! read. Whenever it cannot answer a case it leaves it untouched, for the evaluator.

use grundy::rules::{REGISTRY, Shortcut};

use crate::eval::{Object, Scope};
use crate::syntax::{Argument, Callee, Expr, Field, Id, Operator, Program, Shape, Symbol};

/// Longer shapes and sums are left to the evaluator.
const MOST: usize = 32;

pub(super) struct Plan {
    /// The sizes of each field: 1 by 1 for a number.
    fields: Vec<[Number; 2]>,
    terms: Vec<Term>,
    /// Where each field begins in the case's words, and where the last one ends.
    starts: [usize; MOST + 1],
}

/// A field that holds one number, if any, plus a constant.
#[derive(Clone, Copy)]
struct Number {
    field: Option<usize>,
    plus: i64,
}

enum Term {
    Heaps(fn(&[u64]) -> u64, usize),
    Rooted(fn(&[u64], Option<u64>) -> Option<u64>, usize, Option<Number>),
}

impl Plan {
    /// The fields before the braces must have been read.
    pub(super) fn new(shape: &Shape, program: &Program, scope: &mut Scope) -> Option<Self> {
        let ([group], [statement]) = (&shape.groups[..], &program.statements[..]) else {
            return None;
        };
        let terms = match program.expr(statement.expression) {
            Expr::Sum(terms) => terms,
            _ => std::slice::from_ref(&statement.expression),
        };
        if !shape.after.is_empty() || group.fields.len().max(terms.len()) > MOST {
            return None;
        }
        let mut planner = Planner { scope, fields: &group.fields, sizes: Vec::new() };
        for field in &group.fields {
            let size = |index| match field.sizes.get(index) {
                Some(&size) => planner.number(&shape.program, size),
                None => Some(Number { field: None, plus: 1 }),
            };
            let [rows, width] = [0, 1].map(size);
            planner.sizes.push([rows?, width?]);
        }
        let terms = terms.iter().map(|&id| planner.term(program, id)).collect::<Option<_>>()?;
        Some(Self { fields: planner.sizes, terms, starts: [0; MOST + 1] })
    }

    /// The Grundy value of the case that `words` begin with, and the number of its words.
    #[inline]
    pub(super) fn run(&mut self, words: &[u64]) -> Option<(u64, usize)> {
        let starts = &mut self.starts;
        let number = |number: Number, starts: &[usize]| match number.field {
            Some(field) => words.get(starts[field])?.checked_add_signed(number.plus),
            None => u64::try_from(number.plus).ok(),
        };
        let mut end = 0;
        for (field, &[rows, width]) in self.fields.iter().enumerate() {
            let [rows, width] = [number(rows, starts)?, number(width, starts)?];
            end += usize::from(u16::try_from(rows).ok()?) * usize::from(u8::try_from(width).ok()?);
            starts[field + 1] = end;
        }
        let case = words.get(..end)?;
        let cells = |field: usize| &case[starts[field]..starts[field + 1]];
        let mut value = 0;
        for term in &self.terms {
            value ^= match *term {
                Term::Heaps(shortcut, field) => shortcut(cells(field)),
                Term::Rooted(shortcut, field, None) => shortcut(cells(field), None)?,
                Term::Rooted(shortcut, field, Some(root)) => {
                    shortcut(cells(field), Some(number(root, starts)?))?
                }
            };
        }
        Some((value, end))
    }
}

struct Planner<'a> {
    scope: &'a mut Scope,
    fields: &'a [Field],
    /// The sizes of the fields that have been planned.
    sizes: Vec<[Number; 2]>,
}

impl Planner<'_> {
    /// The field that a name stands for, once all are read.
    fn field(&self, name: Symbol) -> Option<usize> {
        self.fields.iter().rposition(|field| field.name == name)
    }

    fn number(&mut self, program: &Program, id: Id) -> Option<Number> {
        let constant = |number| Some(Number { field: None, plus: i64::try_from(number).ok()? });
        let (id, plus) = match *program.expr(id) {
            Expr::Binary(operator, left, right) => match (operator, program.expr(right)) {
                (Operator::Add, Expr::Whole(plus)) => (left, i64::try_from(plus).ok()?),
                (Operator::Subtract, Expr::Whole(minus)) => (left, i64::try_from(-minus).ok()?),
                _ => return None,
            },
            _ => (id, 0),
        };
        match *program.expr(id) {
            Expr::Whole(ref number) => constant(number + plus),
            Expr::Name(name) => match (self.field(name), self.scope.slot(name)) {
                (None, Some(Object::Whole(number))) => constant(&*number + plus),
                (Some(field), _)
                    if field < self.sizes.len() && self.fields[field].sizes.is_empty() =>
                {
                    Some(Number { field: Some(field), plus })
                }
                _ => None,
            },
            _ => None,
        }
    }

    fn term(&mut self, program: &Program, id: Id) -> Option<Term> {
        let &Expr::Call(Callee::Ruleset(index), ref arguments) = program.expr(id) else {
            return None;
        };
        let (&Argument { name: None, value }, rest) = arguments.split_first()? else { return None };
        let &Expr::Name(name) = program.expr(value) else { return None };
        let field = self.field(name)?;
        let is_pairs = matches!(self.sizes[field][1], Number { field: None, plus: 2 });
        match (REGISTRY[index].shortcut?, rest) {
            (Shortcut::Heaps(shortcut), []) => Some(Term::Heaps(shortcut, field)),
            (Shortcut::Rooted(shortcut), []) if is_pairs => {
                Some(Term::Rooted(shortcut, field, None))
            }
            (Shortcut::Rooted(shortcut), [root])
                if is_pairs && root.name.as_deref() == Some("root") =>
            {
                Some(Term::Rooted(shortcut, field, Some(self.number(program, root.value)?)))
            }
            _ => None,
        }
    }
}
