//! Expressions, read as games.

use super::parser::{Parsed, Parser};
use super::{Expr, Mode};
use crate::error::Error;
use crate::stack::deeper;

impl Parser<'_> {
    pub(super) fn game(&mut self) -> Parsed {
        self.skip();
        let (start, left) = (self.at, self.sum()?);
        let Some(comparison) = self.comparison() else { return Ok(left) };
        let right = self.sum()?;
        self.node(Expr::Compare(comparison, left, right), start)
    }

    fn sum(&mut self) -> Parsed {
        let (start, first) = (self.at, self.unary()?);
        self.more_terms(first, start)
    }

    #[inline(never)]
    fn more_terms(&mut self, first: super::Id, start: usize) -> Parsed {
        let mut terms = Vec::new();
        loop {
            let end = self.at;
            self.skip();
            let sign = self.at;
            // `+-` adds a switch, and stays for `unary` to read.
            let term = if self.rest().starts_with("+-") || self.operator("+") {
                self.unary()?
            } else if self.operator("-") {
                let term = self.unary()?;
                self.node(Expr::Negative(term), sign)?
            } else {
                self.at = end;
                break;
            };
            terms.push(term);
        }
        if terms.is_empty() {
            return Ok(first);
        }
        terms.insert(0, first);
        self.node(Expr::Sum(terms.into()), start)
    }

    pub(super) fn unary(&mut self) -> Parsed {
        self.tick()?;
        deeper(|| match self.peek() {
            Some('{') => self.braces(),
            _ if self.at_literal() => self.literal(),
            Some('+' | '-') => self.signed(),
            _ => self.operand(Mode::Game),
        })
    }

    #[inline(never)]
    fn signed(&mut self) -> Parsed {
        let start = self.at;
        if self.operator("+-") {
            self.unary()?;
            return self.node(Expr::Partizan, start);
        }
        if !self.operator("-") {
            let error = Error::input("expected a game, found `+`")
                .with_help("a sum goes on to the next line only if its line ends with the `+`");
            return Err(self.blame(error, self.next_span()));
        }
        let game = self.unary()?;
        self.node(Expr::Negative(game), start)
    }

    fn braces(&mut self) -> Parsed {
        let (start, mut options, mut has_bar) = (self.open(), Vec::new(), false);
        while !self.close('}', start)? {
            if self.eat("|") {
                has_bar = true;
                continue;
            }
            options.push(self.sum()?);
            self.skip();
            self.eat(",");
        }
        self.node(if has_bar { Expr::Partizan } else { Expr::Set(options.into()) }, start)
    }
}
