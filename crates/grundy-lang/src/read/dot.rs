//! Graphviz's DOT. Ports, and attributes other than the colours of edges, are passed over.
//!
//! ```text
//! graph     = ["strict"] ("graph" | "digraph") [id] "{" statement* "}"
//! statement = ";" | id "=" id | ("graph" | "node" | "edge") attributes
//!           | operand (("--" | "->") operand)* attributes
//! operand   = id [port] ("," id [port])* | ["subgraph" [id]] "{" statement* "}"
//! ```

use std::collections::HashSet;
use std::ops::Range;

use grundy::Vertex;
use itertools::Itertools;

use super::sink::{Sink, names_colour};
use super::source::{Cell, Source, quote, skip_blank};
use crate::Error;

#[derive(Clone, Copy)]
enum Token<'a> {
    Id(Cell<'a>),
    /// Punctuation, or the start of something that is never closed. Empty at the end of the text.
    Mark(&'a str),
}

impl<'a> Token<'a> {
    fn text(self) -> &'a str {
        match self {
            Self::Id(cell) => cell.text,
            Self::Mark(mark) => mark,
        }
    }

    /// Whether this is the keyword or the mark `word`.
    fn is(self, word: &str) -> bool {
        !matches!(self, Self::Id(Cell { quoted: true, .. }))
            && self.text().eq_ignore_ascii_case(word)
    }
}

/// The token that `text` begins with, and what follows it.
fn lex(mut text: &str) -> (Token<'_>, &str) {
    text = skip_blank(text);
    while let Some((_, rest)) = text.strip_prefix("/*").and_then(|rest| rest.split_once("*/")) {
        text = skip_blank(rest);
    }
    let is_id = |b: &&u8| b.is_ascii_alphanumeric() || matches!(b, b'_' | b'.' | 0x80..);
    let mark = |length: usize| (Token::Mark(&text[..length]), &text[length..]);
    let id = |(cell, rest)| (Token::Id(cell), rest);
    match text.as_bytes() {
        [] => mark(0),
        [b'-', b'-' | b'>', ..] | [b'/', b'*', ..] => mark(2),
        [b'"', ..] => Cell::quoted(text, b'\\').map_or(mark(1), id),
        [b'<', ..] => {
            let mut depth = 0;
            let end = text.bytes().position(|byte| {
                depth += isize::from(byte == b'<') - isize::from(byte == b'>');
                depth == 0
            });
            end.map_or(mark(1), |end| {
                id((Cell { text: &text[1..end], quoted: true }, &text[end + 1..]))
            })
        }
        [first, rest @ ..]
            if is_id(&first) || matches!((first, rest), (b'-', [b'0'..=b'9' | b'.', ..])) =>
        {
            let (name, rest) = text.split_at(1 + rest.iter().take_while(is_id).count());
            id((Cell::bare(name), rest))
        }
        _ => mark(1),
    }
}

/// The opening of a graph, up to its brace.
pub(super) struct Opening<'a> {
    strict: bool,
    kind: Token<'a>,
    body: &'a str,
}

/// How `text` opens, if it is DOT.
pub(super) fn opening(text: &str) -> Option<Opening<'_>> {
    let (first, rest) = lex(text);
    let strict = first.is("strict");
    let (kind, rest) = if strict { lex(rest) } else { (first, rest) };
    let (brace, body) = match lex(rest) {
        (Token::Id(_), rest) => lex(rest),
        other => other,
    };
    let is_dot = (kind.is("graph") || kind.is("digraph")) && brace.is("{");
    is_dot.then_some(Opening { strict, kind, body })
}

struct Parser<'a, 'b> {
    source: &'b mut Source<'a>,
    sink: &'b mut Sink<'a>,
    token: Token<'a>,
    rest: &'a str,
    directed: bool,
    /// The edges so far, if the graph is strict and so has no repeats.
    seen: Option<HashSet<[Vertex; 2]>>,
    /// The vertices that the current outermost statement mentions. An operand is a range of them.
    mentioned: Vec<Cell<'a>>,
    /// The vertices that have a statement of their own.
    declared: Vec<Cell<'a>>,
    /// The colour that `edge [color=...]` has set in this subgraph.
    colour: Option<&'a str>,
}

pub(super) fn read<'a>(
    opening: &Opening<'a>,
    source: &mut Source<'a>,
    sink: &mut Sink<'a>,
) -> Result<(), Error> {
    let directed = opening.kind.is("digraph");
    if sink.directed && !directed {
        return Err(source
            .error(opening.kind.text(), "the edges of this graph have no direction")
            .with_help("write a `digraph`, with arcs such as a -> b"));
    } else if directed && !sink.directed {
        source.note(opening.kind.text(), "has arrows; each is read as an edge with no direction");
    }
    let (token, rest) = lex(opening.body);
    let seen = opening.strict.then(HashSet::new);
    let (mentioned, declared) = (Vec::new(), Vec::new());
    let mut parser =
        Parser { source, sink, token, rest, directed, seen, mentioned, declared, colour: None };
    parser.body()?;
    if !parser.token.is("") {
        return Err(parser.expected("the end of the file").with_help("a file holds one graph"));
    }
    parser.note_isolated()
}

fn vertex(cell: Cell) -> Vertex {
    cell.value().as_ref().into()
}

impl<'a> Parser<'a, '_> {
    fn advance(&mut self) {
        (self.token, self.rest) = lex(self.rest);
    }

    fn eat(&mut self, word: &str) -> bool {
        let found = self.token.is(word);
        if found {
            self.advance();
        }
        found
    }

    fn expected(&self, what: &str) -> Error {
        let message = match self.token {
            Token::Mark("") => format!("the file ends where DOT needs {what}"),
            Token::Mark(mark @ ("\"" | "<" | "/*")) => format!("this `{mark}` is never closed"),
            Token::Mark("+") => "names joined by `+` are not supported".to_owned(),
            token => format!("expected {what}, but found {}", quote(token.text())),
        };
        self.source.error(self.token.text(), message)
    }

    fn id(&mut self) -> Result<Cell<'a>, Error> {
        self.source.budget.tick()?;
        let Token::Id(cell) = self.token else { return Err(self.expected("a name")) };
        self.advance();
        Ok(cell)
    }

    /// Reads statements, up to and with the graph's closing brace.
    fn body(&mut self) -> Result<(), Error> {
        // For each open subgraph: its first vertex, the operand that is joined to it, and the colour
        // and the first edge of the statement around it.
        let (mut open, mut first) = (Vec::new(), 0);
        let mut left: Option<Range<usize>> = None;
        loop {
            self.source.budget.tick()?;
            if open.is_empty() && left.is_none() {
                self.mentioned.clear();
            }
            if left.is_none() {
                first = self.sink.len();
            }
            let mut start = self.mentioned.len();
            if self.eat("subgraph") {
                if let Token::Id(_) = self.token {
                    self.advance();
                }
                if !self.token.is("{") {
                    return Err(self.expected("`{`"));
                }
            }
            let mut alone = false;
            if self.eat("{") {
                self.source.push(&mut open, (start, left.take(), self.colour, first))?;
                continue;
            } else if left.is_some() {
                self.vertices()?;
            } else if self.eat("}") {
                let Some(subgraph) = open.pop() else { return Ok(()) };
                (start, left, self.colour, first) = subgraph;
            } else if self.eat(";") || self.setting()? {
                continue;
            } else if self.token.is("") {
                return Err(self.expected("`}`"));
            } else {
                self.vertices()?;
                alone = true;
            }
            let operand = start..self.mentioned.len();
            if let Some(left) = left.take() {
                self.join(left, operand.clone())?;
            }
            if self.eat("--") || self.eat("->") {
                left = Some(operand);
                continue;
            }
            for index in operand.filter(|_| alone) {
                self.source.push(&mut self.declared, self.mentioned[index])?;
            }
            if let Some(name) = self.attributes()?.or(self.colour)
                && self.sink.coloured
                && self.sink.len() > first
            {
                self.sink.paint(first, name, self.source)?;
            }
        }
    }

    /// Passes over a statement that only sets attributes, if one is next.
    fn setting(&mut self) -> Result<bool, Error> {
        let of_edges = self.token.is("edge");
        if self.eat("graph") || self.eat("node") || self.eat("edge") {
            if !self.token.is("[") {
                return Err(self.expected("`[`"));
            }
            self.colour = self.attributes()?.filter(|_| of_edges).or(self.colour);
        } else if lex(self.rest).0.is("=") {
            self.id()?;
            self.advance();
            self.id()?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn vertices(&mut self) -> Result<(), Error> {
        loop {
            let cell = self.id()?;
            self.source.push(&mut self.mentioned, cell)?;
            while self.eat(":") {
                self.id()?;
            }
            if !self.eat(",") {
                return Ok(());
            }
        }
    }

    /// Passes over attributes, and gives the colour among them.
    fn attributes(&mut self) -> Result<Option<&'a str>, Error> {
        let mut colour = None;
        while self.eat("[") {
            while !self.eat("]") {
                if names_colour(self.token.text())
                    && let (Token::Mark("="), rest) = lex(self.rest)
                {
                    colour = Some(lex(rest).0.text());
                }
                if !["=", ",", ";", "+"].iter().any(|mark| self.eat(mark)) {
                    self.id().map_err(|error| match error.stop() {
                        None => self.expected("an attribute or `]`"),
                        Some(_) => error,
                    })?;
                }
            }
        }
        Ok(colour)
    }

    /// Joins every vertex of one operand to every vertex of another.
    fn join(&mut self, left: Range<usize>, right: Range<usize>) -> Result<(), Error> {
        if left.len() == 1 && right.len() == 1 {
            return self.edge([self.mentioned[left.start], self.mentioned[right.start]]);
        }
        self.source.budget.spend(left.len() + right.len())?;
        let [left, right] = [left, right].map(|operand| {
            self.mentioned[operand].iter().copied().unique_by(|&cell| vertex(cell)).collect_vec()
        });
        left.iter().cartesian_product(&right).try_for_each(|(&from, &to)| self.edge([from, to]))
    }

    fn edge(&mut self, ends: [Cell<'a>; 2]) -> Result<(), Error> {
        let [from, to] = ends.map(vertex);
        if let Some(seen) = &mut self.seen {
            self.source.budget.tick()?;
            let reversed = !self.directed && seen.contains(&[to.clone(), from.clone()]);
            if reversed || !seen.insert([from.clone(), to.clone()]) {
                self.source.note_once(ends[0].text, "starts a repeated edge, which `strict` drops");
                return Ok(());
            }
        }
        self.sink.push([from, to], ends.map(|cell| cell.text), self.source)
    }

    fn note_isolated(&mut self) -> Result<(), Error> {
        if self.declared.is_empty() {
            return Ok(());
        }
        let mut isolated: HashSet<Vertex> =
            self.declared.iter().map(|&cell| vertex(cell)).collect();
        for end in self.sink.ends() {
            self.source.budget.tick()?;
            isolated.remove(&end);
        }
        if let Some(cell) = self.declared.iter().find(|&&cell| isolated.contains(&vertex(cell))) {
            self.source.note(cell.text, "is on no edge; such vertices are left out");
        }
        Ok(())
    }
}
