//! A combinatorial game theory engine: who wins a sum of games, by which moves, and why.
//!
//! Build a [`Position`] from the [`rules`], add others to it, and ask an [`Engine`]:
//!
//! ```
//! use grundy::{Engine, rules::{nim, tree}};
//!
//! let position = nim([2, 5, 11, 15]) + tree([(1, 2), (2, 3)], None)?;
//! let mut engine = Engine::default();
//! let solution = engine.solve(&position)?;
//! let moves = solution.winning_moves(&mut engine)?.map(|mv| mv.to_string());
//! assert!(moves.eq(["heap 2: 5 -> 4", "heap 3: 11 -> 10", "heap 4: 15 -> 14"]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The player who cannot move loses. The library does no input or output; a [`Budget`] bounds the
//! time and memory that it takes.

mod board;
mod budget;
pub mod draw;
mod engine;
mod explanation;
mod form;
mod heap;
mod invalid;
mod misere;
mod number;
mod player;
mod position;
pub mod rules;
mod scene;
mod search;
mod solve;
mod stack;
mod strategy;
mod surreal;
mod text;
mod theory;
mod value;

pub use board::{Colour, Edges, Naturals, Vertex};
pub use budget::{Budget, Limit, Progress, Stop};
pub use dashu_int::{IBig, UBig};
pub use engine::Engine;
pub use explanation::{Explanation, Section};
pub use heap::{HeapRule, Period, Rare, Sequence, Summary};
pub use misere::Misere;
pub use number::Nimber;
pub use player::Player;
pub use position::{Component, Field, Move, Position};
pub use solve::{Solution, Verdict, WinningMoves};
pub use surreal::SignsError;
pub use theory::Thermograph;
#[doc(hidden)]
pub use value::Palette;
pub use value::{Outcome, Value};
